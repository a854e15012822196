package dev.precedent.cli.export;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cli.render.Style;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.export.ExportedSession;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.Unicode;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The titles and labels that Markdown and HTML exports share. They are plain text, which the caller must escape. */
record Captions(Style style) {
    static String title(SessionSummary session) {
        return requireNonNullElse(session.title(), "Session " + session.key());
    }

    /** The session's header fields, by label. */
    Map<String, String> provenance(ExportedSession transcript) {
        SessionSummary session = transcript.session();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "Agent",
                session.agent() + (session.model() == null ? "" : ", " + session.model()) + ", "
                        + session.kind().label());
        facts.put("Project", requireNonNullElse(session.project(), "not recorded"));
        facts.put(
                "Time",
                when(session.started()) + " to " + when(session.ended()) + " ("
                        + style.clock().getZone().getId() + ")");
        facts.put(
                "Session",
                session.id() + ", key " + session.key()
                        + (session.parent() == null ? "" : ", from " + session.parent()));
        facts.put("Source", session.file() + (session.onDisk() ? "" : " (no longer on disk)"));
        return facts;
    }

    String when(@Nullable Instant time) {
        return time == null ? "undated" : style.date(time) + " " + style.time(time);
    }

    static String who(Step step, ExportedSession transcript) {
        Entry entry = step.entry();
        ToolUse tool = entry.tool();
        String name = tool == null || tool.name().isEmpty()
                ? entry.role().label().replace('_', ' ')
                : tool.name() + (entry.role() == Role.TOOL_RESULT ? " result" : "");
        return name
                + (entry.role() == Role.SUMMARY && entry.subtype() != null ? " (" + entry.subtype() + ")" : "")
                + (entry.outcome() == Outcome.ERROR ? ", failed" : "")
                + (entry.metadata().delegated() ? ", subagent" : "")
                + (transcript.abandoned().contains(step.ref()) ? ", undone" : "");
    }

    /** The one-line summary of a collapsed step. */
    static String gist(Step step) {
        return Unicode.abbreviate(step.entry().text(), 110);
    }

    static boolean isFolded(Step step) {
        return !step.role().isConversation();
    }
}
