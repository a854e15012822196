package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.evidence.Answer;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.search.Hit;
import dev.precedent.core.search.SearchRequest;
import dev.precedent.core.search.SearchResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A page of hits as text: what was found, the hits by session, the coverage, and what to do next. */
public record SearchText(Style style, SearchRequest request, Answer<SearchResult> answer, boolean explain) {

    /** Past this, the total only says how many matches were looked at. */
    private static final int COUNTED = 1000;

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
        return text.length() <= budget
                ? text
                : Squeeze.to(new SearchText(style.plain(), request, answer, explain).render(fitting), budget);
    }

    private String render(int count) {
        SearchResult result = answer.value();
        List<Hit> hits = result.hits().subList(0, count);
        Layout layout = new Layout(style);
        layout.line(summary(count));
        Set<String> refs =
                hits.stream().map(hit -> hit.excerpt().ref().record()).collect(toSet());
        for (Hit hit : grouped(hits)) {
            layout.hit(
                    hit, hit.reply() != null && !refs.contains(hit.reply().ref().record()));
            if (explain) {
                layout.line(style.faint(explanation(hit, result.skipped() + hits.indexOf(hit) + 1)));
            }
        }
        result.notes().forEach(note -> layout.line("note: " + note));
        layout.line(CoverageView.text(answer.coverage()) + Verdict.hidden(result.hidden()));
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
        String noun = request.words().isBlank()
                ? "entry"
                : result.match() == SearchResult.Match.PARTIAL ? "partial match" : "hit";
        String found = (result.totalExact() || result.total() <= COUNTED
                        ? Amounts.count(result.total(), noun) + " in " + Amounts.count(result.sessions(), "session")
                        : "over " + Amounts.count(COUNTED, noun))
                + page(shown);
        return Verdict.of(
                result.missingWords(), result.total() == 0 ? null : found, result.timedOut(), answer.coverage());
    }

    private String page(int shown) {
        SearchResult result = answer.value();
        if (result.skipped() > 0) {
            return shown == 0
                    ? ", none after this cursor"
                    : ", " + (result.skipped() + 1) + " to " + (result.skipped() + shown) + " shown";
        }
        String which = request.effectiveOrder() == SearchRequest.Order.RELEVANCE
                ? "best"
                : request.effectiveOrder().label();
        return shown == result.total() ? "" : ", " + which + " " + shown + " shown";
    }

    private String explanation(Hit hit, int rank) {
        if (request.effectiveOrder() != SearchRequest.Order.RELEVANCE) {
            return "    #" + rank + " by time";
        }
        return "    #" + rank + " score " + Math.round(hit.score() * 100) / 100.0 + ": "
                + Layout.signals(hit).entrySet().stream()
                        .map(signal -> signal.getKey().label() + " " + signal.getValue())
                        .collect(joining(", "));
    }
}
