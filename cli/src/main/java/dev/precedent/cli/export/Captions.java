package dev.precedent.cli.export;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cli.render.Style;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.export.ExportedSession;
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
        return time == null ? "undated" : style.dateAndTime(time);
    }
}
