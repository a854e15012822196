package dev.precedent.core.search;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.evidence.Excerpts;
import dev.precedent.core.history.History;
import dev.precedent.core.history.Queries;
import dev.precedent.core.history.Scope;
import dev.precedent.core.history.Session;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Role;
import dev.precedent.core.query.Question;
import dev.precedent.core.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.search.Query;

/** Runs one search on one moment of history. */
public final class Search {
    private static final int PASSAGE = 190;

    private final History history;
    private final SearchRequest request;
    private final Inquiry inquiry;
    private final Cursor cursor;

    public Search(History history, Scope scope, Excerpts excerpts, SearchRequest request, Deadline deadline) {
        this.history = history;
        this.request = request;
        inquiry = new Inquiry(history, scope, excerpts, request, deadline);
        cursor = new Cursor(request);
    }

    public SearchResult run() throws IOException {
        long needed = request.limit() == 0
                ? Integer.MAX_VALUE
                : (long) cursor.count(request.cursor()) + request.limit() + Pool.COUNTED / 4;
        List<Attempt> attempts = inquiry.attempts();
        for (int i = 0; ; i++) {
            Pool pool = inquiry.pool(
                    inquiry.shown(attempts.get(i)), request.effectiveOrder(), Math.clamp(needed, 0, Integer.MAX_VALUE));
            if (!pool.candidates().isEmpty() || inquiry.timedOut() || i == attempts.size() - 1) {
                return page(attempts.get(i), pool);
            }
        }
    }

    private SearchResult page(Attempt attempt, Pool pool) throws IOException {
        List<Candidate> ranked = request.effectiveOrder() == SearchRequest.Order.RELEVANCE
                ? Ranking.of(history, inquiry, request.words(), pool.candidates(), witnesses(attempt, pool))
                : pool.candidates();
        int start = cursor.start(request.cursor(), ranked);
        int end = request.limit() == 0 ? ranked.size() : (int) Math.min(ranked.size(), (long) start + request.limit());
        Hits cutter = inquiry.hits(attempt, new Replies(history.entries()), PASSAGE);
        List<Hit> hits = new ArrayList<>();
        for (int i = start; i < end; i++) {
            Candidate candidate = ranked.get(i);
            hits.add(cutter.of(
                    candidate, cursor.after(candidate, i + 1), candidate.row().role() == Role.USER));
        }
        SearchResult.Match match = ranked.isEmpty()
                ? SearchResult.Match.NONE
                : cutter.allHoldEveryWord() ? SearchResult.Match.ALL : SearchResult.Match.PARTIAL;
        Shortfall shortfall = inquiry.shortfall(match);
        return new SearchResult(
                match,
                shortfall.missing(),
                ranked.size(),
                pool.exhaustive() && !inquiry.timedOut(),
                (int) ranked.stream()
                        .map(candidate -> history.sessions().of(candidate.row().source()))
                        .distinct()
                        .count(),
                inquiry.timedOut(),
                start,
                hits,
                end < ranked.size() && !hits.isEmpty() ? hits.getLast().cursor() : null,
                inquiry.hidden(ranked),
                Stream.concat(shortfall.notes().stream(), nearMisses(attempt, ranked.size()).stream())
                        .toList());
    }

    /** When hits must hold every word, what was said with only some of them still tells which session is meant. */
    private List<Candidate> witnesses(Attempt attempt, Pool pool) throws IOException {
        Question question = inquiry.question();
        if (!attempt.strict()
                || question.topic().size() < 2
                || pool.candidates().size() < 2) {
            return List.of();
        }
        Set<Session> sessions = pool.candidates().stream()
                .map(candidate -> history.sessions().of(candidate.row().source()))
                .collect(toSet());
        Query talk = Queries.filtered(
                question.relaxed(Schema.TALK, 1), List.of(Queries.inSessions(history.sessions(), sessions::contains)));
        return inquiry.pool(talk, SearchRequest.Order.RELEVANCE, 0).candidates();
    }

    /** Keywords are never relaxed while some entry holds them all, so a thin answer says how to see the rest. */
    private List<String> nearMisses(Attempt attempt, int found) throws IOException {
        Question question = inquiry.question();
        int words = question.topic().size();
        if (!attempt.strict() || inquiry.attempts().size() == 1 || words < 3 || found >= Pool.COUNTED) {
            return List.of();
        }
        Query allButOne = Queries.without(
                question.relaxed(Schema.TALK, words - 1), question.requiring(question.topic(), Schema.TALK));
        int count = history.searcher()
                .count(inquiry.shown(
                        new Attempt(field -> field.equals(Schema.TALK) ? allButOne : Queries.any(List.of()), false)));
        return count == 0
                ? List.of()
                : List.of(count + (count == 1 ? " more message holds" : " more messages hold")
                        + " all but one of the words; end the query with ? to rank those too");
    }
}
