package dev.precedent.core.feature.search;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.search.ranking.Candidate;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.DecisionWords;
import dev.precedent.core.text.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.Query;

/** Follows a topic through the conversations: its exchanges in order of time, the weightiest if there are too many. */
public final class Trail {
    /** The text of so many matches is read, to tell a decision from a passing mention. */
    private static final int WEIGHED = 200;

    private static final int PASSAGE = 300;
    private static final int MOST_CUES = 3;

    private record Exchange(SourceKey source, long turn) {}

    private final History history;
    private final SearchContext context;
    private final SearchRequest request;
    private final ExchangeFinder exchanges;

    public Trail(History history, Scope scope, ExcerptFactory excerpts, SearchRequest request, Deadline deadline) {
        if (request.words().isBlank()) {
            throw PrecedentException.usage("Name the topic to follow, as in: precedent trail retry backoff");
        }
        this.history = history;
        this.request = request;
        context = new SearchContext(
                history,
                scope,
                excerpts,
                request,
                SearchContext.parse(history, request, excerpts.redactor()),
                deadline);
        exchanges = new ExchangeFinder(history.entries());
    }

    public TrailResult run() throws IOException {
        List<Query> talk =
                request.filters().roles().isEmpty() && request.filters().tools().isEmpty()
                        ? List.of(Queries.anyOf(
                                Schema.ROLE, List.of(Role.USER.label(), Role.ASSISTANT.label(), Role.SUMMARY.label())))
                        : List.of();
        Query cues =
                Queries.weighted(new ConstantScoreQuery(Queries.anyOf(Schema.CONVERSATION, DecisionWords.WORDS)), 3);
        QueryVariant variant = QueryVariant.exact(request, context.parsed());
        Query query = Queries.filtered(context.shown(variant), talk);
        // A topic that nobody talked about may still have been worked on.
        for (QueryVariant fallback : List.of(variant, context.variants().getLast())) {
            if (!Queries.matchesAny(history.searcher(), query)) {
                variant = fallback;
                query = context.shown(fallback);
            }
        }
        CandidateSet pool = context.pool(
                Queries.preferring(query, List.of(cues)),
                SearchRequest.Order.RELEVANCE,
                request.limit() == 0 ? Integer.MAX_VALUE : CandidateSet.COUNTED);
        List<Candidate> candidates = new ArrayList<>(pool.candidates()
                .subList(
                        0,
                        request.limit() == 0
                                ? pool.candidates().size()
                                : Math.min(WEIGHED, pool.candidates().size())));
        for (SearchRequest.Order order : List.of(SearchRequest.Order.OLDEST, SearchRequest.Order.NEWEST)) {
            (pool.exhaustive() ? pool : context.pool(query, order, CandidateSet.COUNTED))
                    .candidates().stream()
                            .filter(candidate -> candidate.row().clock() > 0)
                            .min(order.comparator())
                            .ifPresent(candidates::add);
        }
        HitFactory cutter = context.hits(variant, exchanges, PASSAGE);
        List<Hit> steps = new ArrayList<>();
        for (Candidate step : weigh(candidates, context.highlighter(variant))) {
            steps.add(cutter.of(new HitGroup(step), "", true));
        }
        SearchResult.Match match = steps.isEmpty()
                ? SearchResult.Match.NONE
                : steps.stream().allMatch(Hit::holdsEveryWord) ? SearchResult.Match.ALL : SearchResult.Match.PARTIAL;
        int total = (int) pool.candidates().stream()
                .map(candidate ->
                        new Exchange(candidate.row().source(), candidate.row().turn()))
                .distinct()
                .count();
        EmptyResultExplainer explainer = context.explainer(match);
        List<String> notes = new ArrayList<>(explainer.notes(match));
        if (match == SearchResult.Match.ALL
                && total < 3
                && context.parsed().topic().size() > 2) {
            notes.add("each step holds all of the words; fewer words give a longer trail");
        }
        TrailResult all = new TrailResult(
                match,
                explainer.missing(),
                steps,
                Math.max(total, steps.size()),
                pool.exhaustive(),
                context.hidden(List.of()).own(),
                context.timedOut(),
                notes);
        return request.limit() == 0 ? all : all.shortenedTo(request.limit());
    }

    /** One candidate for each exchange, oldest first. Its score says how much the exchange dwells on a choice. */
    private List<Candidate> weigh(List<Candidate> candidates, Highlighter highlighter) throws IOException {
        double best = Math.max(
                1e-9, candidates.stream().mapToDouble(Candidate::score).max().orElse(0));
        Map<Exchange, Candidate> steps = new HashMap<>();
        Map<Exchange, Set<Role>> voices = new HashMap<>();
        for (Candidate candidate : candidates) {
            EntryRow row = candidate.row();
            String text = history.entries().load(row).text();
            Span passage = highlighter
                    .passage(text, highlighter.matches(text), PASSAGE, false)
                    .getFirst();
            double weight = candidate.score() / best
                    + Math.min(MOST_CUES, DecisionWords.count(text.substring(passage.start(), passage.end())));
            Exchange exchange = new Exchange(row.source(), row.turn());
            steps.merge(exchange, candidate.scored(weight), (one, other) -> other.score() > one.score() ? other : one);
            voices.computeIfAbsent(exchange, key -> EnumSet.noneOf(Role.class)).add(row.role());
        }
        // When both sides name the topic, the exchange is about it.
        steps.replaceAll((exchange, step) ->
                step.scored(step.score() + requireNonNull(voices.get(exchange)).size() - 1));
        return steps.values().stream().sorted(Candidate.OLDEST_FIRST).toList();
    }
}
