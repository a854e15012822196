package dev.precedent.cli.render;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import java.util.List;

/** The entries that {@code wait} saw arrive. */
public final class WaitView {
    private WaitView() {}

    public static JsonObject json(Answer<List<Excerpt>> answer, boolean timedOut) {
        return JsonObject.root()
                .put("timed_out", timedOut)
                .put("coverage", CoverageView.json(answer.coverage()))
                .put("entries", answer.value().stream().map(ExcerptJson::entry).toList());
    }

    public static String text(Answer<List<Excerpt>> answer, boolean timedOut, Style style) {
        EntryLayout layout = new EntryLayout(style);
        answer.value().forEach(entry -> layout.entry("", entry, entry.ref().record(), layout.block(entry, false)));
        if (timedOut) {
            layout.line("timed out after " + Amounts.count(answer.value().size(), "new entry"));
        }
        layout.line(CoverageView.text(answer.coverage()));
        return layout.toString();
    }
}
