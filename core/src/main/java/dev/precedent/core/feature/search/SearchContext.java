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
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** What a search and a trail share: the parsed question, the selection, and the ways of looking. */
final class SearchContext {
    private final History history;
    private final Scope scope;
    private final ExcerptFactory excerpts;
    private final SearchRequest request;
    private final ParsedQuery parsed;
    private final List<QueryVariant> variants;
    private final IndexSearcher searcher;
    private final Map<String, Query> filters;
    private final @Nullable Query ownTurns;
    private final boolean withInjected;
    private final Deadline deadline;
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
        ownTurns = CallerTurns.recentTurns(history, request);
        withInjected = request.filters().roles().contains(Role.SYSTEM);
    }

    static ParsedQuery parse(History history, SearchRequest request, Redactor redactor) {
        return ParsedQuery.parse(
                request.syntax() == SearchRequest.Syntax.LUCENE ? "" : request.words(),
                new Vocabulary(history.reader(), new MaskedMatchFilter(history, redactor)));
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

    /** What an attempt matches among the selected entries that may be shown. */
    Query shown(QueryVariant variant) {
        return selected(variant.shown(withInjected));
    }

    /** What a query matches within the filters, and outside the caller's recent turns. */
    Query selected(Query query) {
        return Queries.filtered(notOwn(query), filters.values());
    }

    Query notOwn(Query query) {
        return ownTurns == null ? query : Queries.without(query, ownTurns);
    }

    /** How many entries the filters select. */
    int selectedCount() throws IOException {
        return count(Queries.anyOf(Schema.FLAG, List.of(Schema.CONVERSATION, Schema.TOOL_TEXT)));
    }

    CandidateSet pool(Query query, SearchRequest.Order order, int wanted) throws IOException {
        CandidateSet pool = CandidateSet.of(history, searcher, query, order, wanted);
        foundAny |= !pool.candidates().isEmpty();
        // Catching up may have used all the time, and then finding nothing proves nothing.
        late = !foundAny && deadline.passed();
        return pool;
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

    /** Boilerplate is counted for all the words only, since it holds some word of nearly every question. */
    SearchResult.Hidden hidden(List<HitGroup> found) throws IOException {
        QueryVariant exact = QueryVariant.exact(request, parsed);
        BitSet aside = Queries.matches(
                history.searcher(), Queries.filtered(exact.query().apply(Schema.BOILERPLATE), filters.values()));
        int all = aside.cardinality();
        if (all > 0) {
            aside.and(Queries.matches(history.searcher(), Queries.term(Schema.FLAG, Schema.SELF_CALL)));
        }
        int selfCalls = aside.cardinality();
        return new SearchResult.Hidden(
                withInjected ? 0 : all - selfCalls,
                found.stream().mapToInt(HitGroup::copyCount).sum(),
                selfCalls,
                ownTurns == null
                        ? 0
                        : count(Queries.filtered(
                                (found.isEmpty() || parsed.plain() ? variants.getLast() : exact).shown(withInjected),
                                List.of(ownTurns))));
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
                notOwn(wanted.shown(withInjected)),
                match != SearchResult.Match.ALL && !timedOut());
    }

    Highlighter highlighter(QueryVariant variant) throws IOException {
        List<Highlighter.Target> targets = new ArrayList<>();
        if (request.syntax() == SearchRequest.Syntax.LUCENE && !request.words().isBlank()) {
            ClassicSyntax.highlightQueries(variant.query().apply(HighlightQueries.FIELD))
                    .forEach(leaf -> targets.add(new Highlighter.Target(leaf, 1, "")));
        }
        for (QueryTerm queryTerm : parsed.queryTerms()) {
            targets.add(new Highlighter.Target(
                    queryTerm.highlightQuery(),
                    rarity(queryTerm),
                    queryTerm.pieces().isEmpty() ? queryTerm.typed() : ""));
            if (!variant.strict()) {
                queryTerm.pieces().forEach(piece -> targets.add(new Highlighter.Target(piece.highlightQuery(), 1, "")));
            }
        }
        return new Highlighter(targets, excerpts.redactor());
    }

    private double rarity(QueryTerm queryTerm) throws IOException {
        IndexReader reader = history.reader();
        int holders = queryTerm.frequency(Schema.CONVERSATION) + queryTerm.frequency(Schema.TOOL_TEXT);
        return Math.log(2.0
                + (reader.getDocCount(Schema.CONVERSATION) + reader.getDocCount(Schema.TOOL_TEXT)) / (holders + 10.0));
    }
}
