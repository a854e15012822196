package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.indexer.admin.ForgetReport;
import java.util.List;

/** Formats what {@code forget} is about to erase, or has erased. */
public final class ForgetView {
    private ForgetView() {}

    public static String text(ForgetReport report, Style style) {
        return (report.done() ? "erased " : "will erase ")
                + Amounts.count(report.sessions().size(), "session") + " with "
                + Amounts.count(report.entries(), "entry") + ":\n" + list(report.sessions(), style)
                + (report.copiesIn().isEmpty()
                        ? ""
                        : "these sessions hold copies of some of it, and stay:\n" + list(report.copiesIn(), style))
                + (report.files().isEmpty()
                        ? ""
                        : "the agents' own files stay on disk, and these sessions are not synced from them again:\n")
                + report.files().stream().map(file -> "  " + file + "\n").collect(joining());
    }

    private static String list(List<SessionSummary> sessions, Style style) {
        return sessions.stream()
                .map(session -> "  " + EntryLayout.heading(session, style) + "\n")
                .collect(joining());
    }
}
