package dev.precedent.core.search;

import dev.precedent.core.evidence.Excerpts;
import dev.precedent.core.history.History;
import dev.precedent.core.history.Queries;
import dev.precedent.core.history.Scope;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Role;
import dev.precedent.core.query.ClassicSyntax;
import dev.precedent.core.query.Needle;
import dev.precedent.core.query.Question;
import dev.precedent.core.query.Trace;
import dev.precedent.core.query.Vocabulary;
import dev.precedent.core.redact.Gate;
import dev.precedent.core.schema.Schema;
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
final class Inquiry {
    private final History history;
    private final Scope scope;
    private final Excerpts excerpts;
    private final SearchRequest request;
    private final Question question;
    private final List<Attempt> attempts;
    private final IndexSearcher searcher;
    private final Map<String, Query> filters;
    private final @Nullable Query ownTurns;
    private final boolean withInjected;
    private final Deadline deadline;
    private boolean foundAny;
    private boolean late;

    Inquiry(
            History history,
            Scope scope,
            Excerpts excerpts,
            SearchRequest request,
            Question question,
            Deadline deadline) {
        this.history = history;
        this.scope = scope;
        this.excerpts = excerpts;
        this.request = request;
        this.deadline = deadline;
        this.question = question;
        attempts = Attempt.of(request, question);
        searcher = history.searcher();
        searcher.setTimeout(deadline::passed);
        filters = scope.clauses();
        ownTurns = Caller.recentTurns(history, request);
        withInjected = request.filters().roles().contains(Role.SYSTEM);
    }

    static Question parse(History history, SearchRequest request, Gate gate) {
        return Question.parse(
                request.syntax() == SearchRequest.Syntax.LUCENE ? "" : request.words(),
                new Vocabulary(history.reader(), new MaskScreen(history, gate)));
    }

    Question question() {
        return question;
    }

    Scope scope() {
        return scope;
    }

    List<Attempt> attempts() {
        return attempts;
    }

    boolean withInjected() {
        return withInjected;
    }

    boolean timedOut() {
        return late || searcher.timedOut();
    }

    /** What an attempt matches among the selected entries that may be shown. */
    Query shown(Attempt attempt) {
        return selected(attempt.shown(withInjected));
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
        return count(Queries.anyOf(Schema.FLAG, List.of(Schema.TALK, Schema.WORK)));
    }

    Pool pool(Query query, SearchRequest.Order order, int wanted) throws IOException {
        Pool pool = Pool.of(history, searcher, query, order, wanted);
        foundAny |= !pool.candidates().isEmpty();
        // Catching up may have used all the time, and then finding nothing proves nothing.
        late = !foundAny && deadline.passed();
        return pool;
    }

    Hits hits(Attempt attempt, Exchanges exchanges, int length) throws IOException {
        return new Hits(history, excerpts, highlighter(attempt), exchanges, question, attempt.strict(), length);
    }

    /** Boilerplate is counted for all the words only, since it holds some word of nearly every question. */
    SearchResult.Hidden hidden(List<HitGroup> found) throws IOException {
        Attempt exact = Attempt.exact(request, question);
        BitSet aside = Queries.matches(
                history.searcher(), Queries.filtered(exact.query().apply(Schema.ASIDE), filters.values()));
        int all = aside.cardinality();
        if (all > 0) {
            aside.and(Queries.matches(history.searcher(), Queries.term(Schema.FLAG, Schema.ECHO)));
        }
        int echoes = aside.cardinality();
        return new SearchResult.Hidden(
                withInjected ? 0 : all - echoes,
                found.stream().mapToInt(HitGroup::copyCount).sum(),
                echoes,
                ownTurns == null
                        ? 0
                        : count(Queries.filtered(
                                (found.isEmpty() || question.plain() ? attempts.getLast() : exact).shown(withInjected),
                                List.of(ownTurns))));
    }

    private int count(Query query) throws IOException {
        return history.searcher().count(Queries.filtered(query, filters.values()));
    }

    Shortfall shortfall(SearchResult.Match match) {
        Attempt wanted = match == SearchResult.Match.NONE ? attempts.getLast() : Attempt.exact(request, question);
        return new Shortfall(
                history,
                scope,
                excerpts.gate(),
                request,
                question,
                filters,
                notOwn(wanted.shown(withInjected)),
                match != SearchResult.Match.ALL && !timedOut());
    }

    Highlighter highlighter(Attempt attempt) throws IOException {
        List<Highlighter.Target> targets = new ArrayList<>();
        if (request.syntax() == SearchRequest.Syntax.LUCENE && !request.words().isBlank()) {
            for (Trace trace : ClassicSyntax.traces(attempt.query().apply(Schema.TALK))) {
                targets.add(new Highlighter.Target(List.of(trace), 1, ""));
            }
        }
        for (Needle needle : question.needles()) {
            targets.add(new Highlighter.Target(
                    needle.traces(), rarity(needle), needle.pieces().isEmpty() ? needle.typed() : ""));
            if (!attempt.strict()) {
                needle.pieces().forEach(piece -> targets.add(new Highlighter.Target(piece.traces(), 1, "")));
            }
        }
        return new Highlighter(targets, excerpts.gate());
    }

    private double rarity(Needle needle) throws IOException {
        IndexReader reader = history.reader();
        int holders = needle.frequency(Schema.TALK) + needle.frequency(Schema.WORK);
        return Math.log(2.0 + (reader.getDocCount(Schema.TALK) + reader.getDocCount(Schema.WORK)) / (holders + 10.0));
    }
}
