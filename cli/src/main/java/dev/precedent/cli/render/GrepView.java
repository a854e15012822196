package dev.precedent.cli.render;

import dev.precedent.core.evidence.Answer;
import dev.precedent.core.evidence.Excerpt;
import dev.precedent.core.grep.GrepRequest;
import dev.precedent.core.grep.GrepResult;
import dev.precedent.core.model.Coverage;
import java.util.List;

/** What a pattern matched. */
public final class GrepView {
    private GrepView() {}

    public static JsonObject json(Answer<GrepResult> answer, GrepRequest request) {
        GrepResult result = answer.value();
        JsonObject json = JsonObject.root()
                .put("count", total(result))
                .put("limited", result.limited())
                .put("timed_out", result.timedOut())
                .put("coverage", CoverageView.json(answer.coverage()));
        return request.has(GrepRequest.Flag.SESSIONS)
                ? json.put(
                        "sessions",
                        result.sessions().stream().map(GrepView::json).toList())
                : json.put(
                        "matches", result.matches().stream().map(GrepView::json).toList());
    }

    private static JsonObject json(GrepResult.SessionCount count) {
        return SessionsView.json(count.session())
                .put("count", count.count())
                .put("first", count.first())
                .put("last", count.last())
                .put("ref", count.example());
    }

    private static JsonObject json(GrepResult.Match match) {
        JsonObject json = ExcerptJson.of(match.excerpt(), null);
        return match.bookkeeping() ? json.put("role", null) : json;
    }

    public static String text(Answer<GrepResult> answer, GrepRequest request, Style style) {
        GrepResult result = answer.value();
        Layout layout = new Layout(style);
        layout.line(summary(result, answer.coverage()));
        for (GrepResult.Match match : result.matches()) {
            Excerpt excerpt = match.excerpt();
            // An offset into a raw record means nothing to read.
            String ref = request.has(GrepRequest.Flag.RAW) ? excerpt.ref().record() : Layout.citation(excerpt);
            layout.entry(
                    "  ", excerpt, ref, match.bookkeeping() ? "record" : Layout.label(excerpt), layout.lines(excerpt));
        }
        for (GrepResult.SessionCount count :
                request.has(GrepRequest.Flag.SESSIONS) ? result.sessions() : List.<GrepResult.SessionCount>of()) {
            layout.line(Layout.heading(count.session(), style.date(count.last())) + "  "
                    + Amounts.count(count.count(), "match") + ", first at " + count.example());
        }
        layout.line(CoverageView.text(answer.coverage()));
        return layout.toString();
    }

    private static String summary(GrepResult result, Coverage coverage) {
        String found = Amounts.count(total(result), "match") + " in "
                + Amounts.count(result.sessions().size(), "session");
        if (result.timedOut()) {
            return "timed out after " + found + "; allow more with --timeout, or narrow with a filter";
        }
        if (result.sessions().isEmpty()) {
            return coverage.complete() ? "no match" : "no match in what was searched";
        }
        return result.limited() ? "the first " + found + "; --limit cut the list, and --limit 0 shows all" : found;
    }

    private static int total(GrepResult result) {
        return result.sessions().stream()
                .mapToInt(GrepResult.SessionCount::count)
                .sum();
    }
}
