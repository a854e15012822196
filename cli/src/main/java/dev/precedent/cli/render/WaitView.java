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
        layout.line(CoverageView.text(answer.coverage()));
        return layout.toString();
    }
}
