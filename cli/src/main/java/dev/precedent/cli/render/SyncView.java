package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.indexer.SyncReport;
import java.util.List;

/** Formats a sync report. */
public final class SyncView {
    private static final int MOST_LISTED = 10;

    private SyncView() {}

    public static String text(Answer<SyncReport> answer) {
        SyncReport report = answer.value();
        List<String> skipped = report.unrecognised();
        return text(report.filesRead(), report.bytesRead(), report.entriesAdded()) + "\n"
                + skipped.stream()
                        .limit(MOST_LISTED)
                        .map(file -> "skipped, of no known format: " + file + "\n")
                        .collect(joining())
                + (skipped.size() > MOST_LISTED ? "and " + (skipped.size() - MOST_LISTED) + " more\n" : "")
                + CoverageView.detailed(answer.coverage());
    }

    public static String text(long files, long bytes, long entries) {
        return "read " + Amounts.bytes(bytes) + " from " + Amounts.count(files, "file") + ", added "
                + Amounts.count(entries, "entry");
    }
}
