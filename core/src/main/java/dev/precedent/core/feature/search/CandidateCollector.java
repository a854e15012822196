package dev.precedent.core.feature.search;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.feature.search.ranking.Candidate;
import dev.precedent.core.feature.search.ranking.Intent;
import dev.precedent.core.feature.search.ranking.RankedWord;
import dev.precedent.core.feature.search.ranking.Ranker;
import dev.precedent.core.feature.search.ranking.RankingInput;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/**
 * Collects and ranks the candidates of a search by relevance.
 *
 * <p>Conversation, commands and failures, and other tool text each have a quota, so that none can displace another
 * before ranking. The quotas are the same for every page, which keeps the order stable.
 */
final class CandidateCollector {
    private static final int MESSAGES = 600;
    private static final int COMMANDS_AND_FAILURES = 250;
    private static final int OTHER_TOOL_TEXT = 300;

    /** Commands or failures next to this many top messages are ranked even if they contain no query word. */
    private static final int MESSAGES_WITH_NEIGHBOURS = 20;

    private static final int NEIGHBOURS = 150;

    private final History history;
    private final SearchContext context;
    private final QueryVariant variant;
    private final List<RankedWord> words;
    private final Intent intent;

    CandidateCollector(History history, SearchContext context, QueryVariant variant) {
        this.history = history;
        this.context = context;
        this.variant = variant;
        words = RankedWord.of(context.parsed());
        intent = Intent.of(context.parsed());
    }

    /** Returns more than {@code needed} matches, or all, best first. Matches past the quotas follow in BM25 order. */
    CandidateSet ranked(String typed, int needed) throws IOException {
        CandidateSet messages = best(matching(Schema.CONVERSATION), MESSAGES);
        CandidateSet matches = CandidateSet.union(history, withToolText(messages));
        Map<Long, Candidate> candidates = new LinkedHashMap<>();
        addNew(matches.candidates(), candidates);
        List<Candidate> openings = variant.strict() ? List.of() : openings();
        addNew(openings, candidates);
        addNew(variant.strict() ? List.of() : neighbours(messages), candidates);
        if (candidates.isEmpty()) {
            return matches;
        }
        boolean hasAllMatches = matches.exhaustive()
                && history.catalog().team() == null
                && !variant.strict()
                && context.parsed().fixed().isEmpty();
        List<Candidate> ranked = Ranker.rank(
                history,
                new RankingInput(
                        typed,
                        words,
                        intent,
                        context.withInjected() ? Schema.TEXTS : List.of(Schema.CONVERSATION, Schema.TOOL_TEXT),
                        List.copyOf(candidates.values()),
                        furtherMatches(candidates),
                        hasAllMatches,
                        hasAllMatches
                                ? context.selectedCount()
                                : countOf(Schema.CONVERSATION) + countOf(Schema.TOOL_TEXT),
                        openings.stream()
                                .map(opening -> opening.row().document())
                                .collect(toSet()),
                        CommitOutputs.among(matches.candidates(), context.parsed(), history)));
        if (matches.exhaustive() || ranked.size() > needed) {
            return new CandidateSet(ranked, matches.exhaustive());
        }
        CandidateSet all = context.collect(context.shown(variant), SearchRequest.Order.RELEVANCE, needed);
        double lowest = ranked.getLast().score();
        all.candidates().stream()
                .filter(rest -> !candidates.containsKey(rest.row().copy()))
                .forEach(rest -> ranked.add(rest.scored(Math.min(lowest, rest.score()))));
        return new CandidateSet(ranked, all.exhaustive());
    }

    private long countOf(String field) throws IOException {
        return history.reader().docFreq(new Term(Schema.FLAG, field))
                + history.catalog().unfetched().of(field).entries();
    }

    private List<CandidateSet> withToolText(CandidateSet messages) throws IOException {
        Query toolText = matching(Schema.TOOL_TEXT);
        Query flags = Queries.any(
                List.of(Queries.term(Schema.FLAG, Schema.COMMAND), Queries.term(Schema.FLAG, Schema.FAILURE)));
        List<CandidateSet> sets = new ArrayList<>(List.of(
                messages,
                best(Queries.filtered(toolText, List.of(flags)), COMMANDS_AND_FAILURES),
                best(Queries.without(toolText, flags), OTHER_TOOL_TEXT)));
        if (context.withInjected()) {
            sets.add(best(variant.injected(), MESSAGES));
        }
        return sets;
    }

    private Query matching(String field) {
        return variant.query().apply(field);
    }

    private CandidateSet best(Query query, int count) throws IOException {
        return context.collect(context.selected(query), SearchRequest.Order.RELEVANCE, count)
                .limitedTo(count);
    }

    private static void addNew(List<Candidate> more, Map<Long, Candidate> byCopy) {
        more.forEach(candidate -> byCopy.putIfAbsent(candidate.row().copy(), candidate));
    }

    /** A title is not an entry, so a session found by its title is represented by its first prompt. */
    private List<Candidate> openings() throws IOException {
        if (!context.parsed().fixed().isEmpty()) {
            return List.of();
        }
        List<Candidate> openings = new ArrayList<>();
        for (Session session : TitleMatches.best(history, context.scope(), words)) {
            Query sources = Queries.any(session.transcripts().stream()
                    .<Query>map(source -> new TermQuery(Schema.source(source.key())))
                    .toList());
            Query prompts = Queries.filtered(sources, List.of(Queries.term(Schema.ROLE, Role.USER.label())));
            openings.addAll(context.collect(context.selected(prompts), SearchRequest.Order.OLDEST, 1)
                    .limitedTo(1)
                    .candidates());
        }
        return openings;
    }

    /** A message such as "Let me try the workflow locally" describes the next command in searchable words. */
    private List<Candidate> neighbours(CandidateSet messages) throws IOException {
        Optional<String> flag = flagOfNeighbours(intent);
        if (flag.isEmpty()
                || messages.candidates().isEmpty()
                || !context.parsed().fixed().isEmpty()) {
            return List.of();
        }
        Query kind = Queries.term(Schema.FLAG, flag.get());
        List<Query> nearby = new ArrayList<>();
        for (Candidate message : messages.limitedTo(MESSAGES_WITH_NEIGHBOURS).candidates()) {
            Query source = new ConstantScoreQuery(
                    new TermQuery(Schema.source(message.row().source())));
            nearby.add(Queries.weighted(
                    Queries.filtered(source, List.of(kind, message.row().adjacentEntries())), (float) message.score()));
        }
        return best(Queries.filtered(Queries.any(nearby), List.of(Queries.hasText(Schema.TOOL_TEXT))), NEIGHBOURS)
                .candidates();
    }

    static Optional<String> flagOfNeighbours(Intent intent) {
        return switch (intent) {
            case ERROR -> Optional.of(Schema.FAILURE);
            case COMMAND, METHOD -> Optional.of(Schema.COMMAND);
            case REQUEST, REASON, UNKNOWN -> Optional.empty();
        };
    }

    /** Messages that lack a required word or are filtered out. They still help to rank their session and exchange. */
    private List<EntryRow> furtherMatches(Map<Long, Candidate> candidates) throws IOException {
        boolean omitsMessages = (variant.strict() && context.parsed().topic().size() > 1)
                || context.scope().narrowsEntries();
        if (!omitsMessages || context.parsed().topic().isEmpty() || candidates.size() < 2) {
            return List.of();
        }
        Set<Session> sessions = candidates.values().stream()
                .map(candidate -> history.sessions().of(candidate.row().source()))
                .collect(toSet());
        Query messages = Queries.filtered(
                context.parsed().relaxed(Schema.CONVERSATION),
                List.of(Queries.inSessions(history.sessions(), sessions::contains)));
        return context
                .collect(context.withoutCallerTurns(messages), SearchRequest.Order.RELEVANCE, MESSAGES)
                .limitedTo(MESSAGES)
                .candidates()
                .stream()
                .map(Candidate::row)
                .filter(row -> !candidates.containsKey(row.copy()))
                .toList();
    }
}
