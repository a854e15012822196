package dev.precedent.indexer.team.publish;

import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.config.TeamSettings;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What is kept from the cluster, of the sessions that are published. */
record Masking(RedactionMode mode, List<String> patterns, Set<TeamSettings.Content> included, Redactor redactor) {
    /** Never masks less than the cautious mode. */
    static Masking of(boolean strict, List<String> patterns, Collection<TeamSettings.Content> included) {
        RedactionMode mode = strict ? RedactionMode.STRICT : RedactionMode.CAUTIOUS;
        return new Masking(mode, patterns, new TreeSet<>(included), new Redactor(mode, patterns));
    }

    /** Precedent's own calls are left out, since their results may quote any project. An unparsed record may hold anything. */
    boolean publishes(EntryRow row) {
        return !row.superseded()
                && !row.selfCall()
                && switch (row.role()) {
                    case USER, ASSISTANT, SUMMARY, TOOL_CALL -> true;
                    case THINKING -> included.contains(TeamSettings.Content.THINKING);
                    case SYSTEM -> included.contains(TeamSettings.Content.INJECTED);
                    case TOOL_RESULT -> included.contains(TeamSettings.Content.TOOL_OUTPUT);
                    case UNPARSED -> included.size() == TeamSettings.Content.values().length;
                };
    }

    String description() {
        return mode + " " + patterns + " " + included;
    }
}
