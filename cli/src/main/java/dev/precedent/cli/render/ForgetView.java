package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.indexer.admin.ForgetReport;
import java.util.List;

/** What {@code forget} is about to erase, or has erased. */
public final class ForgetView {
    private ForgetView() {}

    public static JsonObject json(ForgetReport erasure) {
        return JsonObject.root()
                .put("sessions", names(erasure.sessions()))
                .put("entries", erasure.entries())
                .put("files_left", erasure.files())
                .put("copies_in", names(erasure.copiesIn()));
    }

    private static List<JsonObject> names(List<SessionSummary> sessions) {
        return sessions.stream()
                .map(session -> new JsonObject()
                        .put("key", session.key())
                        .put("session", session.id())
                        .put("agent", session.agent()))
                .toList();
    }

    public static String text(ForgetReport erasure, Style style) {
        return (erasure.done() ? "erased " : "will erase ")
                + Amounts.count(erasure.sessions().size(), "session") + " with "
                + Amounts.count(erasure.entries(), "entry") + ":\n" + list(erasure.sessions(), style)
                + (erasure.copiesIn().isEmpty()
                        ? ""
                        : "these sessions hold copies of some of it, and stay:\n" + list(erasure.copiesIn(), style))
                + (erasure.files().isEmpty() ? "" : "the agents' own files stay on disk, and are not synced again:\n")
                + erasure.files().stream().map(file -> "  " + file + "\n").collect(joining());
    }

    private static String list(List<SessionSummary> sessions, Style style) {
        return sessions.stream()
                .map(session -> "  " + EntryLayout.heading(session, style.date(session.started())) + "\n")
                .collect(joining());
    }
}
