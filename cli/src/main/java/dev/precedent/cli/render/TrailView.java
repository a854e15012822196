package dev.precedent.cli.render;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.feature.search.TrailRequest;
import dev.precedent.core.feature.search.TrailResult;
import dev.precedent.core.model.Coverage;

/** Formats the result of {@code trail}: the exchanges about a topic, oldest first. */
public final class TrailView {
    private TrailView() {}

    /** Drops the lowest-scored steps until the text fits. */
    public static String text(TrailRequest request, Answer<TrailResult> answer, Style style) {
        int budget = request.budget().characters();
        TrailResult trail = answer.value();
        String text = render(trail, answer.coverage(), style);
        while (text.length() > budget && trail.steps().size() > 2) {
            trail = trail.shortenedTo(Math.max(2, Math.min(trail.steps().size() - 1, (int)
                    (2L * trail.steps().size() * budget / text.length()))));
            text = render(trail, answer.coverage(), style);
        }
        return Truncation.truncate(text, budget);
    }

    private static String render(TrailResult trail, Coverage coverage, Style style) {
        EntryLayout layout = new EntryLayout(style);
        int shown = trail.steps().size();
        String found = (trail.totalExact() ? "" : "at least ") + Amounts.count(trail.total(), "exchange")
                + (trail.match() == SearchResult.Match.PARTIAL ? " with some of the words" : "") + ", oldest first"
                + (shown < trail.total() ? "; " + shown + " shown: the first, the latest and the weightiest" : "");
        layout.line(SummaryLine.of(trail.suggestions(), shown == 0 ? null : found, trail.timedOut(), coverage));
        trail.steps().forEach(step -> layout.hit(step, true));
        trail.notes().forEach(note -> layout.line("note: " + note));
        layout.line(CoverageView.text(coverage) + SummaryLine.hidden(new SearchResult.Hidden(0, 0, 0, trail.own())));
        if (shown > 0) {
            layout.line("next: precedent read "
                    + EntryLayout.citation(trail.steps().getLast().excerpt()) + style.flags()
                    + (shown < trail.total()
                            ? " | more: narrow with --since and --until, or search with --order oldest"
                            : ""));
        }
        return layout.toString();
    }
}
