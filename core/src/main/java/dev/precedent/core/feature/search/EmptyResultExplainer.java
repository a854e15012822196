package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.query.QueryTerm;
import dev.precedent.core.feature.search.ranking.RankedWord;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.TitleIndex;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.lucene.search.Query;

/**
 * Explains why an answer is empty or weak, so that nobody takes it for proof.
 *
 * @param wanted what would have made a good answer, before any filter
 * @param weak whether the answer is empty or partial
 */
record EmptyResultExplainer(
        History history,
        Scope scope,
        Redactor redactor,
        SearchRequest request,
        ParsedQuery parsed,
        Map<String, Query> filters,
        Query wanted,
        boolean weak) {
    /** The most pairs of characters in a run that may be one word. */
    private static final int LONGEST_RUN = 2;

    private static final Pattern QUESTION_MARK = Pattern.compile("[?？]");

    private static final int MOST_TITLES = 3;
    private static final int TITLE_LENGTH = 100;

    /** The words that no entry holds, whatever the filters, each with near spellings. Precedent's own calls do not count. */
    Map<String, List<String>> missing() throws IOException {
        Map<String, List<String>> missing = new LinkedHashMap<>();
        for (QueryTerm queryTerm : weak ? parsed.queryTerms() : List.<QueryTerm>of()) {
            boolean asked = !queryTerm.pieces().isEmpty()
                    && QUESTION_MARK.matcher(request.words()).find();
            if (!asked && !RankedWord.frames(parsed, queryTerm.typed()) && occursNowhere(history, queryTerm)) {
                missing.put(
                        redactor.line(queryTerm.typed()),
                        new SpellingSuggester(history, redactor)
                                .to(queryTerm.plainWord().orElse("")));
            }
        }
        return missing;
    }

    /** A long run of Chinese or Japanese is a sentence, which nobody expects to recur. */
    static boolean occursNowhere(History history, QueryTerm queryTerm) throws IOException {
        for (QueryTerm piece : queryTerm.pieces()) {
            if (queryTerm.pieces().size() > LONGEST_RUN || !occursNowhere(history, piece)) {
                return false;
            }
        }
        // Most words are found in the first of these, and the others are never built.
        return !Queries.matchesAny(history.searcher(), queryTerm.toQuery(Schema.CONVERSATION))
                && !Queries.matchesAny(history.searcher(), new QueryVariant(queryTerm::toQuery, true).shown(true))
                && TitleMatches.holding(history.sessions().titles(), queryTerm).isEmpty();
    }

    /** An exact search matches entries alone, so a title that has its words is only named. */
    private List<String> titled() {
        List<QueryTerm> queryTerms = parsed.queryTerms();
        if (queryTerms.isEmpty() || parsed.hasOperators()) {
            return List.of();
        }
        TitleIndex titles = history.sessions().titles();
        return TitleMatches.holding(titles, queryTerms.getFirst()).stream()
                .filter(session -> scope.admits(session)
                        && queryTerms.stream().allMatch(queryTerm -> queryTerm.isAmong(titles.terms(session))))
                .sorted(Session.NEWEST_FIRST)
                .limit(MOST_TITLES)
                .map(session -> "session %s is titled \"%s\""
                        .formatted(
                                session.key(),
                                Unicode.abbreviate(redactor.line(String.valueOf(session.title())), TITLE_LENGTH)))
                .toList();
    }

    List<String> notes(SearchResult.Match match) throws IOException {
        List<String> notes = new ArrayList<>();
        if (parsed.isEmpty() && !request.words().isBlank() && request.syntax() != SearchRequest.Syntax.LUCENE) {
            notes.add("search matches letters and digits, and the query has none; grep -F finds any text");
        }
        if (match == SearchResult.Match.NONE) {
            notes.addAll(titled());
            history.sessions().namedExactly(request.words().strip()).stream()
                    .limit(1)
                    .forEach(session -> notes.add("that names a session: precedent read " + session.key()));
        }
        if (!request.filters().edited().isEmpty()) {
            notes.add("--edited does not track writes made by shell commands");
        }
        if (weak
                && !filters.isEmpty()
                && !Queries.matchesAny(history.searcher(), Queries.filtered(wanted, filters.values()))) {
            notes.addAll(removedByFilters());
        }
        Map<String, List<Session>> folders = new TreeMap<>();
        scope.namesakes()
                .forEach(session -> folders.computeIfAbsent(
                                String.valueOf(session.project()), folder -> new ArrayList<>())
                        .add(session));
        for (Map.Entry<String, List<Session>> folder : folders.entrySet()) {
            List<Query> there = new ArrayList<>(filtersBut("--project"));
            there.add(Queries.inSessions(history.sessions(), Set.copyOf(folder.getValue())::contains));
            if (Queries.matchesAny(history.searcher(), Queries.filtered(wanted, there))) {
                notes.add("another folder of this name also matches: --project " + redactor.line(folder.getKey()));
            }
        }
        return notes;
    }

    private List<String> removedByFilters() throws IOException {
        List<String> notes = new ArrayList<>();
        for (String flag : filters.keySet()) {
            outside(flag, filtersBut(flag)).ifPresent(notes::add);
        }
        return notes.isEmpty()
                ? outside(String.join(" and ", filters.keySet()), List.of()).stream()
                        .toList()
                : notes;
    }

    private Optional<String> outside(String flags, Collection<Query> remaining) throws IOException {
        CandidateSet pool = CandidateSet.of(
                history,
                history.searcher(),
                Queries.filtered(wanted, remaining),
                SearchRequest.Order.RELEVANCE,
                CandidateSet.COUNTED);
        int count = pool.candidates().size();
        return count == 0
                ? Optional.empty()
                : Optional.of((pool.exhaustive() ? "" : "at least ") + count + (count == 1 ? " hit" : " hits")
                        + " outside " + flags + ", such as "
                        + pool.candidates().getFirst().row().ref().record());
    }

    private Collection<Query> filtersBut(String flag) {
        Map<String, Query> others = new HashMap<>(filters);
        others.remove(flag);
        return others.values();
    }
}
