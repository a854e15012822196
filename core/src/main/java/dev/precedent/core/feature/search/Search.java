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

/** Runs one search on one moment of history. */
public final class Search {
    private static final int PASSAGE = 190;

    /** The second hit is shown in its exchange too, in less room, if its score is within so much of the first's. */
    private static final double CLOSE_SECOND = 0.3;

    private static final double SECOND_SCALE = 0.6;

    /** Below this share of the query in and around the best hit, the answer is called weak. */
    private static final double GOOD_FIT = 0.5;

    /** The same for a sentence, of which more words are beside the point. */
    private static final double GOOD_FIT_OF_SENTENCE = 0.35;

    /** The same for so few words that none can be spared. */
    private static final double GOOD_FIT_OF_FEW = 0.65;

    private static final int FEW_WORDS = 2;

    private record Found(List<HitGroup> groups, boolean exhaustive) {}

    private final History history;
    private final SearchRequest request;
    private final SearchContext context;
    private final SearchCursor cursor;
    private final ExchangeFinder exchanges;
    private final Map<String, String> corrections = new LinkedHashMap<>();

    public Search(History history, Scope scope, ExcerptFactory excerpts, SearchRequest request, Deadline deadline)
            throws IOException {
        this.history = history;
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

    /** Whether the search is of plain words by relevance, which alone is corrected and folded. */
    private boolean isLoose(ParsedQuery parsed) {
        return request.syntax() == SearchRequest.Syntax.FORGIVING
                && request.effectiveOrder() == SearchRequest.Order.RELEVANCE
                && !parsed.topic().isEmpty()
                && !parsed.hasOperators();
    }

    private ParsedQuery corrected(ParsedQuery parsed, Redactor redactor) throws IOException {
        Map<QueryTerm, String> spellings = new HashMap<>();
        for (QueryTerm word : isLoose(parsed) ? parsed.topic() : List.<QueryTerm>of()) {
            if (word.plainWord().isPresent()
                    && !RankedWord.frames(parsed, word.typed())
                    && EmptyResultExplainer.occursNowhere(history, word)) {
                new SpellingSuggester(history, redactor)
                        .obvious(word.plainWord().get())
                        .ifPresent(spelling -> {
                            spellings.put(word, spelling);
                            corrections.put(redactor.line(word.typed()), redactor.line(spelling));
                        });
            }
        }
        return parsed.corrected(spellings);
    }

    public SearchResult run() throws IOException {
        List<QueryVariant> variants = context.variants();
        for (int i = 0; ; i++) {
            Found found = find(variants.get(i));
            if (!found.groups().isEmpty() || context.timedOut() || i == variants.size() - 1) {
                return page(variants.get(i), found.groups(), found.exhaustive());
            }
        }
    }

    /** Collects more for as long as repetitions leave the page short. */
    private Found find(QueryVariant variant) throws IOException {
        long wanted =
                request.limit() == 0 ? Integer.MAX_VALUE : (long) cursor.count(request.cursor()) + request.limit();
        for (long needed = Math.max(CandidateSet.COUNTED, wanted + CandidateSet.COUNTED / 4); ; needed *= 4) {
            CandidateSet pool = collect(variant, (int) Math.min(needed, Integer.MAX_VALUE));
            List<HitGroup> groups = isLoose(context.parsed())
                    ? fold(pool.candidates(), context.highlighter(variant))
                    : pool.candidates().stream().map(HitGroup::new).toList();
            if (groups.size() >= wanted
                    || pool.exhaustive()
                    || context.timedOut()
                    || needed >= history.reader().maxDoc()) {
                return new Found(groups, pool.exhaustive());
            }
        }
    }

    private List<HitGroup> fold(List<Candidate> ranked, Highlighter highlighter) throws IOException {
        return new DuplicateCollapser(history, highlighter)
                .fold(new ObserverDemotion(history, highlighter).demote(ranked));
    }

    private boolean isRanked() {
        return request.effectiveOrder() == SearchRequest.Order.RELEVANCE
                && !context.parsed().queryTerms().isEmpty();
    }

    private CandidateSet collect(QueryVariant variant, int needed) throws IOException {
        return isRanked()
                ? new CandidateCollector(history, context, variant).ranked(request.words(), needed)
                : context.pool(context.shown(variant), request.effectiveOrder(), needed);
    }

    private SearchResult page(QueryVariant variant, List<HitGroup> groups, boolean exhaustive) throws IOException {
        HitFactory maker = context.hits(variant, exchanges, PASSAGE);
        int start = cursor.start(request.cursor(), groups);
        int end = request.limit() == 0 ? groups.size() : (int) Math.min(groups.size(), (long) start + request.limit());
        boolean weak = !variant.strict()
                && !groups.isEmpty()
                && isWeak(groups.getFirst().best());
        List<Hit> hits = new ArrayList<>();
        for (int i = start; i < end; i++) {
            hits.add(maker.of(groups.get(i), cursor.after(groups.get(i), i + 1), false));
        }
        if (start == 0 && !hits.isEmpty() && isRanked()) {
            addContexts(hits, groups, maker, weak);
        }
        SearchResult.Match match = groups.isEmpty()
                ? SearchResult.Match.NONE
                : corrections.isEmpty() && hits.stream().allMatch(Hit::holdsEveryWord)
                        ? SearchResult.Match.ALL
                        : SearchResult.Match.PARTIAL;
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
                words <= FEW_WORDS ? GOOD_FIT_OF_FEW : context.parsed().plain() ? GOOD_FIT_OF_SENTENCE : GOOD_FIT;
        return best.assessment() != null && best.assessment().share() < enough;
    }

    /** A weak answer gets less room, since it will most likely be passed over. */
    private void addContexts(List<Hit> hits, List<HitGroup> groups, HitFactory maker, boolean weak) throws IOException {
        HitContext context = new HitContext(
                history,
                exchanges,
                maker.cutter(),
                new ReversalFinder(
                        history,
                        exchanges,
                        maker.cutter().highlighter(),
                        groups,
                        request.filters().until()));
        List<Hit.Part> first =
                context.around(maker.original(groups.getFirst()), groups.getFirst(), weak ? SECOND_SCALE : 1);
        first.removeIf(part -> weak && part.relation() == Hit.Relation.LATER);
        hits.set(0, maker.withContext(hits.getFirst(), first));
        if (weak || hits.size() < 2 || hits.getFirst().score() - hits.get(1).score() > CLOSE_SECOND) {
            return;
        }
        if (first.stream()
                .noneMatch(part -> part.excerpt().isOfSameEntry(hits.get(1).excerpt()))) {
            List<Hit.Part> second =
                    new ArrayList<>(context.around(maker.original(groups.get(1)), groups.get(1), SECOND_SCALE));
            second.removeIf(
                    part -> first.stream().anyMatch(shown -> shown.excerpt().isOfSameEntry(part.excerpt())));
            hits.set(1, maker.withContext(hits.get(1), second));
        }
    }
}
