package dev.precedent.cli.render;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.read.WaitResult;

/** Formats the result of {@code wait}. */
public final class WaitView {
    private WaitView() {}

    public static String text(Answer<WaitResult> answer, Style style) {
        EntryLayout layout = new EntryLayout(style);
        answer.value()
                .arrived()
                .forEach(entry -> layout.entry("", entry, entry.ref().record(), layout.block(entry, false)));
        if (answer.value().timedOut()) {
            layout.line(
                    "timed out after " + Amounts.count(answer.value().arrived().size(), "new entry"));
        }
        Long status = answer.value().exitCode();
        if (status != null && status != 0) {
            layout.line(
                    status == WaitResult.UNKNOWN_STATUS
                            ? "the agent is gone, with no record of its end"
                            : "the agent ended with status " + status);
        }
        layout.line(CoverageView.text(answer.coverage()));
        return layout.toString();
    }
}
