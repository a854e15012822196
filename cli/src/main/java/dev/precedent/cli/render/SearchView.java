package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.search.Hit;
import dev.precedent.core.feature.search.SearchRequest;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.feature.search.ranking.Signal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Formats a page of hits: a summary line, the hits, the coverage, and the suggested next commands. */
public record SearchView(Style style, SearchRequest request, Answer<SearchResult> answer) {
    /** An inexact total is capped here, since above this it only reflects how many matches were examined. */
    private static final int MAX_INEXACT_TOTAL = 1000;

    /** The best hits are shown with context only if this many hits still fit. */
    private static final int MIN_HITS_WITH_CONTEXT = 3;

    private static final int MAX_MISSING_WORDS = 3;

    /** The default page has the hits that score within this margin of the best, subject to the two limits below. */
    private static final double SCORE_MARGIN = 3.5;

    private static final int MIN_DEFAULT_HITS = 3;
    private static final int MAX_DEFAULT_HITS = 4;

    public static String of(SearchRequest request, Answer<SearchResult> answer, Style style) {
        return new SearchView(style, request, answer).fit(request.budget().characters());
    }

    /** Renders as many hits as fit. The first is always shown, and the cursor continues after the last. */
    private String fit(int budget) {
        int hits = pageSize();
        boolean withContext =
                render(Math.min(hits, MIN_HITS_WITH_CONTEXT), true).length() <= budget;
        int fitting = PageFitter.maxFitting(hits, budget, count -> render(count, withContext));
        String text = render(fitting, withContext);
        return text.length() <= budget
                ? text
                : Truncation.truncate(new SearchView(style.plain(), request, answer).render(fitting, false), budget);
    }

    /** Omits hits that score far below the best, since they rarely help. The cursor still reaches them. */
    private int pageSize() {
        List<Hit> hits = answer.value().hits();
        if (request.givenLimit() != null
                || request.explain()
                || hits.isEmpty()
                || hits.getFirst().context().isEmpty()) {
            return hits.size();
        }
        long close = hits.stream()
                .filter(hit -> hits.getFirst().score() - hit.score() <= SCORE_MARGIN)
                .count();
        return Math.min(hits.size(), Math.clamp(close, MIN_DEFAULT_HITS, MAX_DEFAULT_HITS));
    }

    private String render(int count, boolean withContext) {
        SearchResult result = answer.value();
        List<Hit> hits = result.hits().subList(0, count);
        EntryLayout layout = new EntryLayout(style);
        layout.line(summary(hits) + (count < pageSize() ? " (--max-chars)" : ""));
        if (request.effectiveOrder() == SearchRequest.Order.RELEVANCE) {
            byRank(hits, withContext, layout);
        } else {
            byTime(hits, layout);
        }
        result.notes().forEach(note -> layout.line("note: " + note));
        layout.line(CoverageView.text(answer.coverage()) + SummaryLine.hidden(result.hidden()));
        if (!hits.isEmpty()) {
            boolean more = count < result.hits().size() || result.next() != null;
            layout.line("next: precedent read "
                    + EntryLayout.citation(hits.getFirst().excerpt()) + style.flags()
                    + (more ? " | more: --cursor " + hits.getLast().cursor() : ""));
        }
        return layout.toString();
    }

    private void byRank(List<Hit> hits, boolean withContext, EntryLayout layout) {
        List<Excerpt> shown = new ArrayList<>();
        boolean listing = false;
        for (Hit hit : hits) {
            if (withContext && !hit.context().isEmpty()) {
                layout.hitWithContext(hit);
                hit.context().forEach(part -> shown.add(part.excerpt()));
            } else if (request.explain() || shown.stream().noneMatch(hit.excerpt()::isOfSameEntry)) {
                if (!listing && !shown.isEmpty()) {
                    layout.line("also:");
                }
                listing = true;
                layout.standalone(hit);
            }
            explain(hit, layout);
        }
    }

    private void byTime(List<Hit> hits, EntryLayout layout) {
        Set<String> refs =
                hits.stream().map(hit -> hit.excerpt().ref().record()).collect(toSet());
        for (Hit hit : hits) {
            layout.hit(
                    hit,
                    hit.finalReply() != null
                            && !refs.contains(hit.finalReply().ref().record()));
            explain(hit, layout);
        }
    }

    private String summary(List<Hit> shown) {
        SearchResult result = answer.value();
        Map<String, List<String>> missing = new LinkedHashMap<>(result.missingWords());
        missing.keySet().removeAll(result.corrections().keySet());
        String found = result.total() == 0
                ? null
                : (result.weak() ? "nothing fits well: " : "")
                        + count(shown, result.weak() || !missing.isEmpty())
                        + describeMatch(shown, missing.keySet());
        return SummaryLine.corrections(result.corrections())
                + SummaryLine.of(missing, found, result.timedOut(), answer.coverage());
    }

    private String count(List<Hit> shown, boolean partial) {
        SearchResult result = answer.value();
        String noun = request.words().isBlank() ? "entry" : partial ? "partial match" : "hit";
        boolean ranked = request.effectiveOrder() == SearchRequest.Order.RELEVANCE;
        if (result.skipped() == 0 && ranked && !result.totalExact() && result.match() == SearchResult.Match.PARTIAL) {
            // The number of entries that contain just any of the words is not useful.
            return "best " + Amounts.count(shown.size(), noun);
        }
        String total = result.totalExact()
                ? Amounts.count(result.total(), noun) + " in " + Amounts.count(result.sessions(), "session")
                : (result.total() > MAX_INEXACT_TOTAL ? "over " : "at least ")
                        + Amounts.count(Math.min(MAX_INEXACT_TOTAL, result.total()), noun);
        if (result.skipped() > 0) {
            return total
                    + (shown.isEmpty()
                            ? ", none after this cursor"
                            : ", " + (result.skipped() + 1) + " to " + (result.skipped() + shown.size()) + " shown");
        }
        return total
                + (shown.size() == result.total()
                        ? ""
                        : ", " + (ranked ? "best" : request.effectiveOrder().label()) + " " + shown.size() + " shown");
    }

    /** Describes which query words the hits contain; empty if every hit has them all. */
    private String describeMatch(List<Hit> shown, Set<String> missing) {
        long withAllWords = shown.stream().filter(Hit::holdsEveryWord).count();
        if (withAllWords == shown.size()) {
            return "";
        }
        if (shown.getFirst().holdsEveryWord()) {
            return withAllWords == 1
                    ? "; the first has every word"
                    : "; the first and " + (withAllWords - 1) + " more have every word";
        }
        List<String> lacking = shown.getFirst().lacking().stream()
                .filter(word -> !missing.contains(word))
                .toList();
        if (shown.getFirst().lacking().isEmpty() && !shown.getFirst().context().isEmpty()) {
            return "; the first has the words if its exchange and title count";
        }
        return lacking.isEmpty()
                ? ""
                : "; the first lacks "
                        + SummaryLine.quoted(lacking.subList(0, Math.min(MAX_MISSING_WORDS, lacking.size())))
                        + (lacking.size() > MAX_MISSING_WORDS
                                ? " and " + (lacking.size() - MAX_MISSING_WORDS) + " more"
                                : "");
    }

    private void explain(Hit hit, EntryLayout layout) {
        Map<Signal, Double> signals = hit.explain();
        if (signals == null) {
            return;
        }
        String rank =
                "    #" + (answer.value().skipped() + answer.value().hits().indexOf(hit) + 1);
        layout.line(style.faint(
                request.effectiveOrder() != SearchRequest.Order.RELEVANCE
                        ? rank + " by time"
                        : rank + " score " + Math.round(hit.score() * 100) / 100.0 + ": "
                                + signals.entrySet().stream()
                                        .map(signal -> signal.getKey().label() + " " + signal.getValue())
                                        .collect(joining(", "))));
    }
}
