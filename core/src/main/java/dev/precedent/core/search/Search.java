package dev.precedent.core.search;

import dev.precedent.core.evidence.Excerpts;
import dev.precedent.core.history.History;
import dev.precedent.core.history.Queries;
import dev.precedent.core.history.Scope;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Role;
import dev.precedent.core.query.ClassicSyntax;
import dev.precedent.core.query.Needle;
import dev.precedent.core.query.Question;
import dev.precedent.core.query.Trace;
import dev.precedent.core.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;

/** Runs one search on one moment of history. */
public final class Search {
    private final History history;
    private final Scope scope;
    private final Excerpts excerpts;
    private final SearchRequest request;
    private final Question question;
    private final IndexSearcher searcher;
    private final Map<String, Query> filters;
    private final boolean withInjected;

    public Search(History history, Scope scope, Excerpts excerpts, SearchRequest request, Deadline deadline) {
        this.history = history;
        this.scope = scope;
        this.excerpts = excerpts;
        this.request = request;
        question = Question.parse(request.syntax() == SearchRequest.Syntax.LUCENE ? "" : request.words());
        searcher = history.searcher();
        searcher.setTimeout(deadline::passed);
        filters = scope.clauses();
        withInjected = request.filters().roles().contains(Role.SYSTEM);
    }

    public SearchResult run() throws IOException {
        try {
            Cursor cursor = new Cursor(request);
            int needed = request.limit() == 0
                    ? Integer.MAX_VALUE
                    : (int) Math.min(
                            Integer.MAX_VALUE,
                            (long) cursor.count(request.cursor()) + request.limit() + Pool.COUNTED / 4);
            List<Attempt> attempts = Attempt.of(request, question);
            for (int i = 0; ; i++) {
                Attempt attempt = attempts.get(i);
                Pool pool = Pool.of(
                        history, searcher, selected(attempt.shown(withInjected)), request.effectiveOrder(), needed);
                if (!pool.candidates().isEmpty() || searcher.timedOut() || i == attempts.size() - 1) {
                    return page(attempt, attempts.getFirst(), pool, cursor);
                }
            }
        } catch (IndexSearcher.TooManyClauses e) {
            throw new PrecedentException(
                    PrecedentException.Kind.LIMIT,
                    "The query matches too many different words. Use a longer prefix.",
                    e);
        }
    }

    private SearchResult page(Attempt attempt, Attempt strictest, Pool pool, Cursor cursor) throws IOException {
        List<Candidate> ranked = pool.candidates();
        int start = cursor.start(request.cursor(), ranked);
        int end = request.limit() == 0 ? ranked.size() : (int) Math.min(ranked.size(), (long) start + request.limit());
        Hits cutter = new Hits(history, excerpts, highlighter(attempt), attempt.strict());
        List<Hit> hits = new ArrayList<>();
        for (int i = start; i < end; i++) {
            hits.add(cutter.of(ranked.get(i), cursor.after(ranked.get(i), i + 1)));
        }
        SearchResult.Match match = ranked.isEmpty()
                ? SearchResult.Match.NONE
                : cutter.allHoldEveryWord() ? SearchResult.Match.ALL : SearchResult.Match.PARTIAL;
        boolean timedOut = searcher.timedOut();
        Shortfall shortfall = new Shortfall(history, scope, excerpts.gate(), filters);
        boolean wanting = match != SearchResult.Match.ALL && !timedOut;
        return new SearchResult(
                match,
                wanting ? shortfall.missing(question) : List.of(),
                ranked.size(),
                pool.exhaustive(),
                (int) ranked.stream()
                        .map(candidate -> history.sessions().of(candidate.row().source()))
                        .distinct()
                        .count(),
                timedOut,
                start,
                hits,
                end < ranked.size() && !hits.isEmpty() ? hits.getLast().cursor() : null,
                hidden(
                        strictest.strict()
                                ? strictest
                                : new Attempt(field -> question.requiring(question.topic(), field), true),
                        ranked),
                timedOut
                        ? List.of()
                        : shortfall.notes(
                                request, question, strictest.shown(withInjected), wanting && strictest.strict()));
    }

    /** Counted for all the words, since boilerplate holds some word of nearly every question. */
    private SearchResult.Hidden hidden(Attempt attempt, List<Candidate> ranked) throws IOException {
        IndexSearcher counter = history.searcher();
        return new SearchResult.Hidden(
                withInjected ? 0 : counter.count(selected(attempt.injected())),
                ranked.stream().mapToInt(Candidate::copies).sum(),
                counter.count(selected(attempt.echoes())));
    }

    private Query selected(Query query) {
        return Queries.filtered(query, filters.values());
    }

    private Highlighter highlighter(Attempt attempt) throws IOException {
        List<Highlighter.Target> targets = new ArrayList<>();
        if (request.syntax() == SearchRequest.Syntax.LUCENE) {
            for (Trace trace : ClassicSyntax.traces(attempt.query().apply(Schema.TALK))) {
                targets.add(new Highlighter.Target(List.of(trace), 1));
            }
        }
        for (Needle needle : question.needles()) {
            targets.add(new Highlighter.Target(needle.traces(), rarity(needle)));
            if (!attempt.strict()) {
                needle.pieces().forEach(piece -> targets.add(new Highlighter.Target(piece.traces(), 1)));
            }
        }
        return new Highlighter(targets);
    }

    private double rarity(Needle needle) throws IOException {
        IndexReader reader = history.reader();
        String word = needle.plainWord().orElse("");
        int holders = reader.docFreq(new Term(Schema.TALK, word)) + reader.docFreq(new Term(Schema.WORK, word));
        return Math.log(2.0 + reader.maxDoc() / (holders + 10.0));
    }
}
