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
import java.util.stream.Stream;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.Query;

/** Lists the exchanges about a topic in time order. If there are too many, keeps those most like a decision. */
final class Trail {
    /** How many matches are loaded to distinguish decisions from passing mentions. */
    private static final int MAX_WEIGHED = 200;

    private static final int PASSAGE_LENGTH = 300;

    /** Cues are the {@link DecisionWords}. They boost a match, and a passage scores a point each for the first few. */
    private static final float CUE_BOOST = 3;

    private static final int MAX_CUES = 3;

    private record Exchange(SourceKey source, long turn) {}

    private final History history;
    private final SearchContext context;
    private final SearchRequest request;
    private final ExchangeFinder exchanges;

    Trail(History history, Scope scope, ExcerptFactory excerpts, SearchRequest request, Deadline deadline) {
        if (request.words().isBlank() && request.filters().edited().isEmpty()) {
            throw PrecedentException.usage(
                    "Name the topic to follow, as in: precedent trail retry backoff, or a file with --edited.");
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

    TrailResult run() throws IOException {
        Query cues = Queries.weighted(
                new ConstantScoreQuery(Queries.anyOf(Schema.CONVERSATION, DecisionWords.WORDS)), CUE_BOOST);
        QueryVariant variant = QueryVariant.exact(request, context.parsed());
        Query query = Queries.filtered(context.shown(variant), defaultRoles());
        // If no message mentions the topic, try all entries, and then partial matches.
        for (QueryVariant fallback : List.of(variant, context.variants().getLast())) {
            if (!Queries.matchesAny(history.searcher(), query)) {
                variant = fallback;
                query = context.shown(fallback);
            }
        }
        CandidateSet matches = context.collect(
                Queries.preferring(query, List.of(cues)),
                SearchRequest.Order.RELEVANCE,
                request.limit() == 0 ? Integer.MAX_VALUE : CandidateSet.EXACT_TOTAL_LIMIT);
        List<Candidate> candidates = toWeigh(matches, query);
        HitFactory factory = context.hits(variant, exchanges, PASSAGE_LENGTH);
        List<Hit> steps = new ArrayList<>();
        for (Candidate step : weigh(candidates, context.highlighter(variant))) {
            steps.add(factory.of(new HitGroup(step), "", true));
        }
        SearchResult.Match match =
                SearchResult.Match.of(!steps.isEmpty(), steps.stream().allMatch(Hit::holdsEveryWord));
        int total = (int) matches.candidates().stream()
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
                matches.exhaustive() && history.catalog().hasAllMatches(),
                context.hidden(List.of()).own(),
                context.timedOut(),
                notes);
        return request.limit() == 0 ? all : all.shortenedTo(request.limit());
    }

    /** Keeps to messages or, with no words, to prompts. Empty if the filters already choose roles or tools. */
    private List<Query> defaultRoles() {
        if (!request.filters().roles().isEmpty() || !request.filters().tools().isEmpty()) {
            return List.of();
        }
        Stream<Role> roles =
                request.words().isBlank() ? Stream.of(Role.USER) : Stream.of(Role.USER, Role.ASSISTANT, Role.SUMMARY);
        return List.of(Queries.anyOf(Schema.ROLE, roles.map(Role::label).toList()));
    }

    /** The best matches, and also the oldest and the newest. */
    private List<Candidate> toWeigh(CandidateSet matches, Query query) throws IOException {
        CandidateSet best = request.limit() == 0 ? matches : matches.limitedTo(MAX_WEIGHED);
        List<Candidate> candidates = new ArrayList<>(best.candidates());
        for (SearchRequest.Order order : List.of(SearchRequest.Order.OLDEST, SearchRequest.Order.NEWEST)) {
            CandidateSet all =
                    matches.exhaustive() ? matches : context.collect(query, order, CandidateSet.EXACT_TOTAL_LIMIT);
            all.candidates().stream()
                    .filter(candidate -> candidate.row().clock() > 0)
                    .min(order.comparator())
                    .ifPresent(candidates::add);
        }
        return candidates;
    }

    /** Returns one candidate per exchange, oldest first, scored by relevance and by nearby decision words. */
    private List<Candidate> weigh(List<Candidate> candidates, Highlighter highlighter) throws IOException {
        double best = Math.max(
                1e-9, candidates.stream().mapToDouble(Candidate::score).max().orElse(0));
        Map<Exchange, Candidate> steps = new HashMap<>();
        Map<Exchange, Set<Role>> rolesSeen = new HashMap<>();
        for (Candidate candidate : candidates) {
            EntryRow row = candidate.row();
            String text = history.entries().load(row).text();
            Span passage = highlighter
                    .passage(text, highlighter.matches(text), PASSAGE_LENGTH, false)
                    .getFirst();
            double weight = candidate.score() / best
                    + Math.min(MAX_CUES, DecisionWords.count(text.substring(passage.start(), passage.end())));
            Exchange exchange = new Exchange(row.source(), row.turn());
            steps.merge(exchange, candidate.scored(weight), (one, other) -> other.score() > one.score() ? other : one);
            rolesSeen
                    .computeIfAbsent(exchange, key -> EnumSet.noneOf(Role.class))
                    .add(row.role());
        }
        // An exchange gains a point for each further role that mentions the topic.
        steps.replaceAll((exchange, step) -> step.scored(
                step.score() + requireNonNull(rolesSeen.get(exchange)).size() - 1));
        return steps.values().stream().sorted(Candidate.OLDEST_FIRST).toList();
    }
}
