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

    Map<String, String> headerFields(ExportedSession exported) {
        SessionSummary session = exported.session();
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put(
                "Agent",
                session.agent() + (session.model() == null ? "" : ", " + session.model()) + ", "
                        + session.kind().label());
        fields.put("Project", requireNonNullElse(session.project(), "not recorded"));
        fields.put(
                "Time",
                timestamp(session.started()) + " to " + timestamp(session.ended()) + " ("
                        + style.clock().getZone().getId() + ")");
        fields.put(
                "Session",
                session.id() + ", key " + session.key()
                        + (session.parent() == null ? "" : ", from " + session.parent()));
        fields.put("Source", session.file() + (session.onDisk() ? "" : " (no longer on disk)"));
        return fields;
    }

    String timestamp(@Nullable Instant time) {
        return time == null ? "undated" : style.date(time) + " " + style.time(time);
    }

    static String label(Step step, ExportedSession exported) {
        Entry entry = step.entry();
        ToolUse tool = entry.tool();
        String name = tool == null || tool.name().isEmpty()
                ? entry.role().label().replace('_', ' ')
                : tool.name() + (entry.role() == Role.TOOL_RESULT ? " result" : "");
        return name
                + (entry.role() == Role.SUMMARY && entry.subtype() != null ? " (" + entry.subtype() + ")" : "")
                + (entry.outcome() == Outcome.ERROR ? ", failed" : "")
                + (entry.metadata().delegated() ? ", subagent" : "")
                + (exported.abandoned().contains(step.ref()) ? ", undone" : "");
    }

    /** The one-line summary of a collapsed step. */
    static String summary(Step step) {
        return Unicode.abbreviate(step.entry().text(), 110);
    }

    static boolean isCollapsed(Step step) {
        return !step.role().isConversation();
    }
}
