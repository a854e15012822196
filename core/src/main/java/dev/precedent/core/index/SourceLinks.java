package dev.precedent.core.index;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Launch;
import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.SourceName;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What sources say about other sessions than their own.
 *
 * @param launches for each agent, the sources whose commands started it, by time
 * @param attachedTo the source that refers to each attachment or subagent
 */
record SourceLinks(
        Map<String, NavigableMap<Long, Checkpoint>> launches,
        Map<String, Checkpoint> attachedTo,
        Map<String, String> titlesByLastRecord) {
    static SourceLinks of(Collection<Checkpoint> checkpoints) {
        SourceLinks links = new SourceLinks(new HashMap<>(), new HashMap<>(), new HashMap<>());
        for (Checkpoint checkpoint : checkpoints) {
            if (hasAny(checkpoint)) {
                links.add(checkpoint);
            }
        }
        return links;
    }

    private void add(Checkpoint checkpoint) {
        for (Launch launch : checkpoint.facts().launches()) {
            launches.computeIfAbsent(launch.agent(), agent -> new TreeMap<>())
                    .merge(launch.clock(), checkpoint, SourceLinks::first);
        }
        for (String attachment : checkpoint.facts().attachments()) {
            attachedTo.merge(attachment, checkpoint, SourceLinks::first);
        }
        checkpoint
                .facts()
                .titlesOfOthers()
                .forEach((record, title) -> titlesByLastRecord.merge(
                        record, title, (one, other) -> one.compareTo(other) <= 0 ? one : other));
    }

    private static boolean hasAny(Checkpoint checkpoint) {
        SourceFacts facts = checkpoint.facts();
        return !facts.launches().isEmpty()
                || !facts.attachments().isEmpty()
                || !facts.titlesOfOthers().isEmpty();
    }

    /** Whether a change to a source can affect no session but its own. {@code before} is null for a new source. */
    static boolean isLocal(@Nullable Checkpoint before, Checkpoint after) {
        if (before == null) {
            return !hasAny(after) && after.source().replaces() == null;
        }
        SourceFacts old = before.facts();
        SourceFacts facts = after.facts();
        return Objects.equals(old.session(), facts.session())
                && Objects.equals(before.project(), after.project())
                && Objects.equals(before.source().replaces(), after.source().replaces())
                && old.launches().equals(facts.launches())
                && old.attachments().equals(facts.attachments())
                && old.titlesOfOthers().equals(facts.titlesOfOthers());
    }

    private static Checkpoint first(Checkpoint one, Checkpoint other) {
        return compare(one, other) <= 0 ? one : other;
    }

    /** The order of a session's sources. */
    static int compare(Checkpoint one, Checkpoint other) {
        SourceName first = one.source().name();
        SourceName second = other.source().name();
        int order = Boolean.compare(first.side(), second.side());
        // The first source gives the session its key, which an import or a prompt log must not change.
        order = order != 0 ? order : Boolean.compare(first.isPromptLog(), second.isPromptLog());
        order = order != 0 ? order : Boolean.compare(first.isImported(), second.isImported());
        order = order != 0 ? order : Boolean.compare(first.isAbridged(), second.isAbridged());
        order = order != 0 ? order : first.name().compareTo(second.name());
        return order != 0
                ? order
                : Integer.compare(one.source().ordinal(), other.source().ordinal());
    }
}
