package dev.precedent.core.feature.search;

import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.query.QueryTerm;
import dev.precedent.core.feature.search.ranking.Candidate;
import dev.precedent.core.feature.search.ranking.RankedWord;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Scope;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs one search against one view of the index. Not thread-safe. */
final class Search {
    private static final int PASSAGE_LENGTH = 190;

    /** The second hit also gets context, at a smaller scale, if its score is this close to the first. */
    private static final double CLOSE_SECOND = 0.3;

    private static final double SECOND_SCALE = 0.6;

    /** A result is weak if the best hit and its context contain less than this share of the query. */
    private static final double MIN_SHARE = 0.5;

    /** A question has more irrelevant words. */
    private static final double MIN_SHARE_QUESTION = 0.35;

    /** In a short query every word matters. */
    private static final double MIN_SHARE_SHORT = 0.65;

    private static final int FEW_WORDS = 2;

    private record Found(List<HitGroup> groups, boolean exhaustive) {}

    private final History history;
    private final SearchRequest request;
    private final SearchContext context;
    private final SearchCursor cursor;
    private final Deadline deadline;
    private final ExchangeFinder exchanges;
    private final Map<String, String> corrections = new LinkedHashMap<>();

    Search(History history, Scope scope, ExcerptFactory excerpts, SearchRequest request, Deadline deadline)
            throws IOException {
        this.history = history;
        this.deadline = deadline;
        this.request = request;
        context = new SearchContext(
                history,
                scope,
                excerpts,
                request,
                corrected(SearchContext.parse(history, request, excerpts.redactor()), excerpts.redactor()),
                deadline);
        cursor = new SearchCursor(request);
        exchanges = new ExchangeFinder(history.entries());
    }

    /** Only a search for bare words by relevance corrects spelling and collapses near duplicates. */
    private boolean isForgiving(ParsedQuery parsed) {
        return request.syntax() == SearchRequest.Syntax.FORGIVING
                && request.effectiveOrder() == SearchRequest.Order.RELEVANCE
                && !parsed.topic().isEmpty()
                && !parsed.hasOperators();
    }

    private ParsedQuery corrected(ParsedQuery parsed, Redactor redactor) throws IOException {
        if (!isForgiving(parsed)) {
            return parsed;
        }
        Map<QueryTerm, String> spellings = new HashMap<>();
        for (QueryTerm word : parsed.topic()) {
            if (word.plainWord().isPresent()
                    && !RankedWord.isFraming(parsed, word.typed())
                    && EmptyResultExplainer.occursNowhere(history, word)) {
                new SpellingSuggester(history, redactor)
                        .correction(word.plainWord().get())
                        .ifPresent(spelling -> {
                            spellings.put(word, spelling);
                            corrections.put(redactor.line(word.typed()), redactor.line(spelling));
                        });
            }
        }
        return parsed.corrected(spellings);
    }

    SearchResult run() throws IOException {
        List<QueryVariant> variants = context.variants();
        for (int i = 0; ; i++) {
            Found found = find(variants.get(i));
            if (!found.groups().isEmpty() || context.timedOut() || i == variants.size() - 1) {
                return page(
                        variants.get(i),
                        found.groups(),
                        found.exhaustive() && history.catalog().hasAllMatches());
            }
        }
    }

    /** Collects more candidates until the page is full after collapsing duplicates. */
    private Found find(QueryVariant variant) throws IOException {
        long wanted = cursor.wanted();
        for (long needed = Math.max(CandidateSet.EXACT_TOTAL_LIMIT, wanted + CandidateSet.EXACT_TOTAL_LIMIT / 4);
                ;
                needed *= 4) {
            CandidateSet matches = collect(variant, (int) Math.min(needed, Integer.MAX_VALUE));
            List<HitGroup> groups = isForgiving(context.parsed())
                    ? collapse(matches.candidates(), context.highlighter(variant))
                    : matches.candidates().stream().map(HitGroup::new).toList();
            if (groups.size() >= wanted
                    || matches.exhaustive()
                    || context.timedOut()
                    || needed >= history.reader().maxDoc()) {
                return new Found(groups, matches.exhaustive());
            }
        }
    }

    private List<HitGroup> collapse(List<Candidate> ranked, Highlighter highlighter) throws IOException {
        return new DuplicateCollapser(history, highlighter)
                .collapse(new ObserverDemotion(history, highlighter).demote(ranked), deadline);
    }

    private boolean isRanked() {
        return request.effectiveOrder() == SearchRequest.Order.RELEVANCE
                && !context.parsed().queryTerms().isEmpty();
    }

    private CandidateSet collect(QueryVariant variant, int needed) throws IOException {
        return isRanked()
                ? new CandidateCollector(history, context, variant).ranked(request.words(), needed)
                : context.collect(context.shown(variant), request.effectiveOrder(), needed);
    }

    private SearchResult page(QueryVariant variant, List<HitGroup> groups, boolean exhaustive) throws IOException {
        HitFactory factory = context.hits(variant, exchanges, PASSAGE_LENGTH);
        int start = cursor.start(request.cursor(), groups);
        int end = request.limit() == 0 ? groups.size() : (int) Math.min(groups.size(), (long) start + request.limit());
        boolean weak = !variant.strict()
                && !groups.isEmpty()
                && isWeak(groups.getFirst().best());
        List<Hit> hits = new ArrayList<>();
        for (int i = start; i < end; i++) {
            hits.add(factory.of(groups.get(i), cursor.after(groups.get(i), i + 1), false));
        }
        if (start == 0 && !hits.isEmpty() && isRanked() && !deadline.passed()) {
            addContexts(hits, groups, factory, weak);
        }
        SearchResult.Match match = SearchResult.Match.of(
                !groups.isEmpty(), corrections.isEmpty() && hits.stream().allMatch(Hit::holdsEveryWord));
        EmptyResultExplainer explainer = context.explainer(match);
        Map<String, List<String>> missing = new LinkedHashMap<>();
        corrections.forEach((typed, spelling) -> missing.put(typed, List.of(spelling)));
        missing.putAll(explainer.missing());
        return new SearchResult(
                match,
                missing,
                corrections,
                weak,
                groups.size(),
                exhaustive && !context.timedOut(),
                (int) groups.stream()
                        .map(group -> history.sessions().of(group.best().row().source()))
                        .distinct()
                        .count(),
                context.timedOut(),
                start,
                hits,
                (end < groups.size() || !(exhaustive || context.timedOut())) && !hits.isEmpty()
                        ? hits.getLast().cursor()
                        : null,
                context.hidden(groups),
                explainer.notes(match));
    }

    private boolean isWeak(Candidate best) {
        long words = RankedWord.of(context.parsed()).stream()
                .filter(word -> !word.isFraming())
                .count();
        double enough =
                words <= FEW_WORDS ? MIN_SHARE_SHORT : context.parsed().isQuestion() ? MIN_SHARE_QUESTION : MIN_SHARE;
        return best.assessment() != null && best.assessment().share() < enough;
    }

    /** A weak result gets less context, since it will probably be skipped. */
    private void addContexts(List<Hit> hits, List<HitGroup> groups, HitFactory factory, boolean weak)
            throws IOException {
        HitContext hitContext = new HitContext(
                history,
                exchanges,
                factory.cutter(),
                new ReversalFinder(
                        history,
                        exchanges,
                        factory.cutter().highlighter(),
                        groups,
                        request.filters().until()));
        List<Hit.Part> first =
                hitContext.around(factory.original(groups.getFirst()), groups.getFirst(), weak ? SECOND_SCALE : 1);
        first.removeIf(part -> weak && part.relation() == Hit.Relation.LATER);
        hits.set(0, factory.withContext(hits.getFirst(), first));
        if (weak || hits.size() < 2 || hits.getFirst().score() - hits.get(1).score() > CLOSE_SECOND) {
            return;
        }
        if (first.stream()
                .noneMatch(part -> part.excerpt().isOfSameEntry(hits.get(1).excerpt()))) {
            List<Hit.Part> second =
                    new ArrayList<>(hitContext.around(factory.original(groups.get(1)), groups.get(1), SECOND_SCALE));
            second.removeIf(
                    part -> first.stream().anyMatch(shown -> shown.excerpt().isOfSameEntry(part.excerpt())));
            hits.set(1, factory.withContext(hits.get(1), second));
        }
    }
}
