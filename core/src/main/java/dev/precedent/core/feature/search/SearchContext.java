package dev.precedent.core.feature.search;

import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.search.query.ClassicSyntax;
import dev.precedent.core.feature.search.query.HighlightQueries;
import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.query.QueryTerm;
import dev.precedent.core.feature.search.query.Vocabulary;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.TermCounts;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** The parsed query, variants, filters and deadline of one search or trail. */
final class SearchContext {
    private final History history;
    private final Scope scope;
    private final ExcerptFactory excerpts;
    private final SearchRequest request;
    private final ParsedQuery parsed;
    private final List<QueryVariant> variants;
    private final IndexSearcher searcher;
    private final Map<String, Query> filters;
    private final @Nullable Query callerTurns;
    private final boolean withInjected;
    private final Deadline deadline;
    private final Map<QueryVariant, Highlighter> highlighters = new HashMap<>();
    private boolean foundAny;
    private boolean late;

    SearchContext(
            History history,
            Scope scope,
            ExcerptFactory excerpts,
            SearchRequest request,
            ParsedQuery parsed,
            Deadline deadline) {
        this.history = history;
        this.scope = scope;
        this.excerpts = excerpts;
        this.request = request;
        this.deadline = deadline;
        this.parsed = parsed;
        variants = QueryVariant.of(request, parsed);
        searcher = history.searcher();
        searcher.setTimeout(deadline::passed);
        filters = scope.clauses();
        callerTurns = CallerTurns.recentTurns(history, request);
        withInjected = request.filters().roles().contains(Role.SYSTEM);
    }

    static ParsedQuery parse(History history, SearchRequest request, Redactor redactor) {
        return request.parse(new Vocabulary(history, new MaskedMatchFilter(history, redactor)));
    }

    ParsedQuery parsed() {
        return parsed;
    }

    Scope scope() {
        return scope;
    }

    List<QueryVariant> variants() {
        return variants;
    }

    boolean withInjected() {
        return withInjected;
    }

    boolean timedOut() {
        return late || searcher.timedOut();
    }

    /** The variant's query over the fields that are shown, restricted as by {@link #selected}. */
    Query shown(QueryVariant variant) {
        return selected(variant.shown(withInjected));
    }

    /** Applies the filters, and excludes the caller's recent turns. */
    Query selected(Query query) {
        return Queries.filtered(withoutCallerTurns(query), filters.values());
    }

    Query withoutCallerTurns(Query query) {
        return callerTurns == null ? query : Queries.without(query, callerTurns);
    }

    int selectedCount() throws IOException {
        return count(Queries.anyOf(Schema.FLAG, List.of(Schema.CONVERSATION, Schema.TOOL_TEXT)));
    }

    CandidateSet collect(Query query, SearchRequest.Order order, int wanted) throws IOException {
        CandidateSet matches = CandidateSet.of(history, searcher, query, order, wanted);
        foundAny |= !matches.candidates().isEmpty();
        // Syncing may have used all the time, and then an empty result may be incomplete.
        late = !foundAny && deadline.passed();
        return matches;
    }

    HitFactory hits(QueryVariant variant, ExchangeFinder exchanges, int length) throws IOException {
        return new HitFactory(
                history,
                excerpts,
                highlighter(variant),
                exchanges,
                parsed,
                variant.strict(),
                request.explain(),
                length);
    }

    /** Counts boilerplate only if it has all the words, since it has some word of nearly every query. */
    SearchResult.Hidden hidden(List<HitGroup> found) throws IOException {
        QueryVariant exact = QueryVariant.exact(request, parsed);
        BitSet boilerplate = Queries.matches(
                history.searcher(), Queries.filtered(exact.query().apply(Schema.BOILERPLATE), filters.values()));
        int all = boilerplate.cardinality();
        if (all > 0) {
            boilerplate.and(Queries.matches(history.searcher(), Queries.term(Schema.FLAG, Schema.SELF_CALL)));
        }
        int selfCalls = boilerplate.cardinality();
        return new SearchResult.Hidden(
                withInjected ? 0 : all - selfCalls,
                found.stream().mapToInt(HitGroup::copyCount).sum(),
                selfCalls,
                callerTurns == null
                        ? 0
                        : count(Queries.filtered(
                                (found.isEmpty() || parsed.isQuestion() ? variants.getLast() : exact)
                                        .shown(withInjected),
                                List.of(callerTurns))));
    }

    private int count(Query query) throws IOException {
        return history.searcher().count(Queries.filtered(query, filters.values()));
    }

    EmptyResultExplainer explainer(SearchResult.Match match) {
        QueryVariant wanted =
                match == SearchResult.Match.NONE ? variants.getLast() : QueryVariant.exact(request, parsed);
        return new EmptyResultExplainer(
                history,
                scope,
                excerpts.redactor(),
                request,
                parsed,
                filters,
                withoutCallerTurns(wanted.shown(withInjected)),
                match != SearchResult.Match.ALL && !timedOut());
    }

    Highlighter highlighter(QueryVariant variant) throws IOException {
        Highlighter highlighter = highlighters.get(variant);
        if (highlighter == null) {
            highlighter = newHighlighter(variant);
            highlighters.put(variant, highlighter);
        }
        return highlighter;
    }

    private Highlighter newHighlighter(QueryVariant variant) throws IOException {
        List<Highlighter.Target> targets = new ArrayList<>();
        if (request.syntax() == SearchRequest.Syntax.LUCENE && !request.words().isBlank()) {
            ClassicSyntax.highlightQueries(variant.query().apply(HighlightQueries.FIELD))
                    .forEach(leaf -> targets.add(new Highlighter.Target(leaf, 1, "")));
        }
        for (QueryTerm queryTerm : parsed.queryTerms()) {
            targets.add(new Highlighter.Target(
                    queryTerm.highlightQuery(),
                    idf(queryTerm),
                    queryTerm.pieces().isEmpty() ? queryTerm.typed() : ""));
            if (!variant.strict()) {
                queryTerm.pieces().forEach(piece -> targets.add(new Highlighter.Target(piece.highlightQuery(), 1, "")));
            }
        }
        return new Highlighter(targets, excerpts.redactor());
    }

    private double idf(QueryTerm queryTerm) throws IOException {
        IndexReader reader = history.reader();
        int frequency = queryTerm.frequency(Schema.CONVERSATION) + queryTerm.frequency(Schema.TOOL_TEXT);
        TermCounts unfetched = history.catalog().unfetched();
        long entries = reader.getDocCount(Schema.CONVERSATION)
                + unfetched.of(Schema.CONVERSATION).entries()
                + reader.getDocCount(Schema.TOOL_TEXT)
                + unfetched.of(Schema.TOOL_TEXT).entries();
        return Math.log(2.0 + entries / (frequency + 10.0));
    }
}
