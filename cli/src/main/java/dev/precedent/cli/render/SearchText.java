package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.evidence.Answer;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.search.Hit;
import dev.precedent.core.search.SearchRequest;
import dev.precedent.core.search.SearchResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A page of hits as text: what was found, the hits by session, the coverage, and what to do next. */
public record SearchText(Style style, SearchRequest request, Answer<SearchResult> answer) {

    /** As many hits as fit. The first is always shown, and the cursor goes on after the last. */
    public String within(int budget) {
        int fitting = Math.min(1, answer.value().hits().size());
        int tooMany = answer.value().hits().size() + 1;
        for (int count = tooMany - 1; tooMany - fitting > 1; count = (fitting + tooMany) / 2) {
            if (render(count).length() <= budget) {
                fitting = count;
            } else {
                tooMany = count;
            }
        }
        String text = render(fitting);
        return text.length() <= budget ? text : Squeeze.to(text, budget);
    }

    private String render(int count) {
        SearchResult result = answer.value();
        List<Hit> hits = result.hits().subList(0, count);
        Layout layout = new Layout(style);
        layout.line(summary(count));
        for (Hit hit : grouped(hits)) {
            layout.entry("  ", hit.excerpt(), Layout.citation(hit.excerpt()), layout.passage(hit.excerpt()));
        }
        result.notes().forEach(note -> layout.line("note: " + note));
        layout.line(CoverageView.text(answer.coverage()) + hidden(result.hidden()));
        if (!hits.isEmpty()) {
            boolean more = count < result.hits().size() || result.next() != null;
            layout.line(
                    "next: precedent read " + Layout.citation(hits.getFirst().excerpt()) + style.place()
                            + (more ? " | more: --cursor " + hits.getLast().cursor() : ""));
        }
        return layout.toString();
    }

    /** By relevance, a session's hits stand together under its best. In time, the order is the point. */
    private List<Hit> grouped(List<Hit> hits) {
        if (request.effectiveOrder() != SearchRequest.Order.RELEVANCE) {
            return hits;
        }
        Map<SourceKey, List<Hit>> bySession = new LinkedHashMap<>();
        hits.forEach(hit -> bySession
                .computeIfAbsent(hit.excerpt().session().key(), key -> new ArrayList<>())
                .add(hit));
        return bySession.values().stream().flatMap(List::stream).toList();
    }

    private String summary(int shown) {
        SearchResult result = answer.value();
        List<String> missing = result.missingWords();
        String absent = missing.isEmpty()
                ? ""
                : missing.stream().map(word -> "\"" + word + "\"").collect(joining(", "))
                        + (missing.size() == 1 ? " occurs" : " occur")
                        + (answer.coverage().complete() ? " nowhere. " : " nowhere in what was searched. ");
        if (result.total() == 0) {
            return result.timedOut()
                    ? "timed out before anything was found; allow more with --timeout"
                    : absent + (answer.coverage().complete() ? "no match" : "no match in what was searched");
        }
        String more = result.totalExact() ? "" : "at least ";
        String noun = request.words().isBlank()
                ? "entry"
                : result.match() == SearchResult.Match.PARTIAL ? "partial match" : "hit";
        String which = request.effectiveOrder() == SearchRequest.Order.RELEVANCE
                ? "best"
                : request.effectiveOrder().label();
        String page = shown == result.total()
                ? ""
                : result.skipped() == 0
                        ? ", " + which + " " + shown + " shown"
                        : shown == 0
                                ? ", none after this cursor"
                                : ", " + (result.skipped() + 1) + " to " + (result.skipped() + shown) + " shown";
        return (result.timedOut() ? "timed out, so some hits may be missing: " : "") + absent + more
                + Amounts.count(result.total(), noun) + " in " + Amounts.count(result.sessions(), "session") + page;
    }

    private static String hidden(SearchResult.Hidden hidden) {
        StringJoiner parts = new StringJoiner(", ", " | hidden: ", "").setEmptyValue("");
        if (hidden.injected() > 0) {
            parts.add(hidden.injected() + " injected (--role system)");
        }
        if (hidden.copies() > 0) {
            parts.add(Amounts.count(hidden.copies(), "copy"));
        }
        if (hidden.echoes() > 0) {
            parts.add(hidden.echoes() + " in Precedent's own calls");
        }
        return parts.toString();
    }
}
