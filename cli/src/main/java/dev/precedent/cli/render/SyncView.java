package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.indexer.SyncReport;
import java.util.List;

/** Formats a sync report. */
public final class SyncView {
    private static final int MAX_LISTED = 10;

    private SyncView() {}

    public static String text(Answer<SyncReport> answer) {
        SyncReport report = answer.value();
        List<String> skipped = report.unrecognised();
        return text(report.filesRead(), report.bytesRead(), report.entriesAdded()) + "\n"
                + skipped.stream()
                        .limit(MAX_LISTED)
                        .map(file -> "skipped, of no known format: " + file + "\n")
                        .collect(joining())
                + (skipped.size() > MAX_LISTED ? "and " + (skipped.size() - MAX_LISTED) + " more\n" : "")
                + CoverageView.detailed(answer.coverage());
    }

    public static String text(long files, long bytes, long entries) {
        return "read " + Amounts.bytes(bytes) + " from " + Amounts.count(files, "file") + ", added "
                + Amounts.count(entries, "entry");
    }
}
