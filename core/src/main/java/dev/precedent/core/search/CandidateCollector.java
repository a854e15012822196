package dev.precedent.core.search;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.history.History;
import dev.precedent.core.history.Queries;
import dev.precedent.core.history.Session;
import dev.precedent.core.model.Role;
import dev.precedent.core.ranking.Candidate;
import dev.precedent.core.ranking.Intent;
import dev.precedent.core.ranking.RankedWord;
import dev.precedent.core.ranking.Ranker;
import dev.precedent.core.ranking.RankingInput;
import dev.precedent.core.schema.Row;
import dev.precedent.core.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/**
 * Collects the entries that a search by relevance ranks.
 *
 * <p>Conversation, commands with failures, and other tool text each get a quota, so that none can crowd out another
 * before it has been ranked. The quotas do not depend on the page that is asked for, so neither does the order.
 */
final class CandidateCollector {
    private static final int MESSAGES = 600;
    private static final int COMMANDS_AND_FAILURES = 250;
    private static final int OTHER_TOOL_TEXT = 300;

    /** The commands or failures beside so many of the best messages are ranked, even if they have none of the words. */
    private static final int MESSAGES_WITH_NEIGHBOURS = 20;

    private static final int NEIGHBOURS = 150;

    private final History history;
    private final Inquiry inquiry;
    private final Attempt attempt;
    private final List<RankedWord> words;
    private final Intent intent;

    CandidateCollector(History history, Inquiry inquiry, Attempt attempt) {
        this.history = history;
        this.inquiry = inquiry;
        this.attempt = attempt;
        words = RankedWord.of(inquiry.question());
        intent = Intent.of(inquiry.question());
    }

    /** More than {@code needed} matches or all that there are, best first. Those past the quotas follow by BM25. */
    Pool ranked(String typed, int needed) throws IOException {
        Pool messages = best(matching(Schema.TALK), MESSAGES);
        Pool matches = Pool.union(history, withToolText(messages));
        Map<Long, Candidate> candidates = new LinkedHashMap<>();
        addNew(matches.candidates(), candidates);
        List<Candidate> openings = attempt.strict() ? List.of() : openings();
        addNew(openings, candidates);
        addNew(attempt.strict() ? List.of() : neighbours(messages), candidates);
        if (candidates.isEmpty()) {
            return matches;
        }
        boolean holdsAllMatches = matches.exhaustive()
                && !attempt.strict()
                && inquiry.question().fixed().isEmpty();
        List<Candidate> ranked = Ranker.rank(
                history,
                new RankingInput(
                        typed,
                        words,
                        intent,
                        inquiry.withInjected() ? Schema.TEXTS : List.of(Schema.TALK, Schema.WORK),
                        List.copyOf(candidates.values()),
                        furtherMatches(candidates),
                        holdsAllMatches,
                        holdsAllMatches ? inquiry.selectedCount() : countOf(Schema.TALK) + countOf(Schema.WORK),
                        openings.stream()
                                .map(opening -> opening.row().document())
                                .collect(toSet()),
                        CommitOutputs.among(matches.candidates(), inquiry.question(), history)));
        if (matches.exhaustive() || ranked.size() > needed) {
            return new Pool(ranked, matches.exhaustive());
        }
        Pool all = inquiry.pool(inquiry.shown(attempt), SearchRequest.Order.RELEVANCE, needed);
        double least = ranked.getLast().score();
        all.candidates().stream()
                .filter(rest -> !candidates.containsKey(rest.row().copy()))
                .forEach(rest -> ranked.add(rest.scored(Math.min(least, rest.score()))));
        return new Pool(ranked, all.exhaustive());
    }

    private int countOf(String field) throws IOException {
        return history.reader().docFreq(new Term(Schema.FLAG, field));
    }

    private List<Pool> withToolText(Pool messages) throws IOException {
        Query work = matching(Schema.WORK);
        Query flags = Queries.any(
                List.of(Queries.term(Schema.FLAG, Schema.COMMAND), Queries.term(Schema.FLAG, Schema.FAILURE)));
        List<Pool> pools = new ArrayList<>(List.of(
                messages,
                best(Queries.filtered(work, List.of(flags)), COMMANDS_AND_FAILURES),
                best(Queries.without(work, flags), OTHER_TOOL_TEXT)));
        if (inquiry.withInjected()) {
            pools.add(best(attempt.injected(), MESSAGES));
        }
        return pools;
    }

    private Query matching(String field) {
        return attempt.query().apply(field);
    }

    private Pool best(Query query, int count) throws IOException {
        return inquiry.pool(inquiry.selected(query), SearchRequest.Order.RELEVANCE, count)
                .limitedTo(count);
    }

    private static void addNew(List<Candidate> more, Map<Long, Candidate> byCopy) {
        more.forEach(candidate -> byCopy.putIfAbsent(candidate.row().copy(), candidate));
    }

    /** A title is no entry, so a session that is found by its title is cited by its first prompt. */
    private List<Candidate> openings() throws IOException {
        List<Candidate> openings = new ArrayList<>();
        for (Session session : inquiry.question().fixed().isEmpty()
                ? TitleMatches.best(history, inquiry.scope(), words)
                : List.<Session>of()) {
            Query sources = Queries.any(session.transcripts().stream()
                    .<Query>map(source -> new TermQuery(Schema.source(source.key())))
                    .toList());
            Query prompts = Queries.filtered(sources, List.of(Queries.term(Schema.ROLE, Role.USER.label())));
            openings.addAll(inquiry.pool(inquiry.selected(prompts), SearchRequest.Order.OLDEST, 1)
                    .limitedTo(1)
                    .candidates());
        }
        return openings;
    }

    /** "Let me try the workflow locally" says what the command after it is for, in the words that someone will ask with. */
    private List<Candidate> neighbours(Pool messages) throws IOException {
        if ((intent != Intent.COMMAND && intent != Intent.ERROR && intent != Intent.METHOD)
                || messages.candidates().isEmpty()
                || !inquiry.question().fixed().isEmpty()) {
            return List.of();
        }
        Query kind = Queries.term(Schema.FLAG, intent == Intent.ERROR ? Schema.FAILURE : Schema.COMMAND);
        List<Query> places = new ArrayList<>();
        for (Candidate message : messages.limitedTo(MESSAGES_WITH_NEIGHBOURS).candidates()) {
            Query source = new ConstantScoreQuery(
                    new TermQuery(Schema.source(message.row().source())));
            places.add(Queries.weighted(
                    Queries.filtered(source, List.of(kind, message.row().besideMessage())), (float) message.score()));
        }
        return best(Queries.filtered(Queries.any(places), List.of(Queries.hasText(Schema.WORK))), NEIGHBOURS)
                .candidates();
    }

    /** What was said, although it lacks a required word or is filtered out, still tells which session and exchange are meant. */
    private List<Row> furtherMatches(Map<Long, Candidate> candidates) throws IOException {
        boolean omitsTalk = (attempt.strict() && inquiry.question().topic().size() > 1)
                || inquiry.scope().narrowsEntries();
        if (!omitsTalk || inquiry.question().topic().isEmpty() || candidates.size() < 2) {
            return List.of();
        }
        Set<Session> sessions = candidates.values().stream()
                .map(candidate -> history.sessions().of(candidate.row().source()))
                .collect(toSet());
        Query talk = Queries.filtered(
                inquiry.question().relaxed(Schema.TALK),
                List.of(Queries.inSessions(history.sessions(), sessions::contains)));
        return inquiry
                .pool(inquiry.notOwn(talk), SearchRequest.Order.RELEVANCE, MESSAGES)
                .limitedTo(MESSAGES)
                .candidates()
                .stream()
                .map(Candidate::row)
                .filter(row -> !candidates.containsKey(row.copy()))
                .toList();
    }
}
