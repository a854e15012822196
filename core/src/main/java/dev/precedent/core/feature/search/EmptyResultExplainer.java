package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.query.QueryTerm;
import dev.precedent.core.feature.search.ranking.RankedWord;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.TeamOrigin;
import dev.precedent.core.index.TitleIndex;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Role;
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
 * Explains an empty or partial result, so that it is not mistaken for proof of absence.
 *
 * @param wanted the query for a good result, without filters
 * @param needsExplaining whether the result is empty or partial, and did not time out
 */
record EmptyResultExplainer(
        History history,
        Scope scope,
        Redactor redactor,
        SearchRequest request,
        ParsedQuery parsed,
        Map<String, Query> filters,
        Query wanted,
        boolean needsExplaining) {
    /** A CJK run with more bigrams than this is taken for a sentence. */
    private static final int MAX_WORD_BIGRAMS = 2;

    private static final Pattern QUESTION_MARK = Pattern.compile("[?？]");

    private static final int MAX_TITLES = 3;
    private static final int TITLE_LENGTH = 100;

    /** The words that occur in no entry, ignoring filters and Precedent's own calls, each with suggested spellings. */
    Map<String, List<String>> missing() throws IOException {
        Map<String, List<String>> missing = new LinkedHashMap<>();
        for (QueryTerm queryTerm : needsExplaining ? parsed.queryTerms() : List.<QueryTerm>of()) {
            boolean cjkQuestion = !queryTerm.pieces().isEmpty()
                    && QUESTION_MARK.matcher(request.words()).find();
            if (!cjkQuestion && !RankedWord.isFraming(parsed, queryTerm.typed()) && occursNowhere(history, queryTerm)) {
                missing.put(
                        redactor.line(queryTerm.typed()),
                        new SpellingSuggester(history, redactor)
                                .suggest(queryTerm.plainWord().orElse("")));
            }
        }
        return missing;
    }

    /** False for a CJK sentence, which is not expected to occur verbatim. */
    static boolean occursNowhere(History history, QueryTerm queryTerm) throws IOException {
        for (QueryTerm piece : queryTerm.pieces()) {
            if (queryTerm.pieces().size() > MAX_WORD_BIGRAMS || !occursNowhere(history, piece)) {
                return false;
            }
        }
        // The first check finds most words, which saves building the other queries.
        return !Queries.matchesAny(history.searcher(), queryTerm.toQuery(Schema.CONVERSATION))
                && !Queries.matchesAny(history.searcher(), new QueryVariant(queryTerm::toQuery, true).shown(true))
                && TitleMatches.matching(history.sessions().titles(), queryTerm).isEmpty();
    }

    /** An exact search matches only entries, so matching titles are reported as notes. */
    private List<String> titleNotes() {
        List<QueryTerm> queryTerms = parsed.queryTerms();
        if (queryTerms.isEmpty() || parsed.hasOperators()) {
            return List.of();
        }
        TitleIndex titles = history.sessions().titles();
        return TitleMatches.matching(titles, queryTerms.getFirst()).stream()
                .filter(session -> scope.matches(session)
                        && queryTerms.stream().allMatch(queryTerm -> queryTerm.isAmong(titles.terms(session))))
                .sorted(Session.NEWEST_FIRST)
                .limit(MAX_TITLES)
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
            notes.addAll(titleNotes());
            history.sessions().namedExactly(request.words().strip()).stream()
                    .limit(1)
                    .forEach(session -> notes.add("that names a session: precedent read " + session.key()));
        }
        if (history.catalog().team() != null
                && (request.filters().failed()
                        || request.filters().roles().stream()
                                .anyMatch(role -> !role.isConversation() && role != Role.TOOL_CALL))) {
            notes.add(TeamOrigin.ONLY_ON_REQUEST);
        }
        if (!request.filters().edited().isEmpty()) {
            notes.add("--edited does not track writes made by shell commands");
        }
        if (needsExplaining
                && !filters.isEmpty()
                && !Queries.matchesAny(history.searcher(), Queries.filtered(wanted, filters.values()))) {
            notes.addAll(removedByFilters());
        }
        Map<String, List<Session>> folders = new TreeMap<>();
        scope.sameNameSessions()
                .forEach(session -> folders.computeIfAbsent(
                                String.valueOf(session.project()), folder -> new ArrayList<>())
                        .add(session));
        for (Map.Entry<String, List<Session>> folder : folders.entrySet()) {
            List<Query> inFolder = new ArrayList<>(filtersExcept("--project"));
            inFolder.add(Queries.inSessions(history.sessions(), Set.copyOf(folder.getValue())::contains));
            if (Queries.matchesAny(history.searcher(), Queries.filtered(wanted, inFolder))) {
                notes.add("another folder of this name also matches: --project " + redactor.line(folder.getKey()));
            }
        }
        return notes;
    }

    private List<String> removedByFilters() throws IOException {
        List<String> notes = new ArrayList<>();
        for (String flag : filters.keySet()) {
            outside(flag, filtersExcept(flag)).ifPresent(notes::add);
        }
        return notes.isEmpty()
                ? outside(String.join(" and ", filters.keySet()), List.of()).stream()
                        .toList()
                : notes;
    }

    private Optional<String> outside(String flags, Collection<Query> remaining) throws IOException {
        CandidateSet matches = CandidateSet.of(
                history,
                history.searcher(),
                Queries.filtered(wanted, remaining),
                SearchRequest.Order.RELEVANCE,
                CandidateSet.EXACT_TOTAL_LIMIT);
        int count = matches.candidates().size();
        return count == 0
                ? Optional.empty()
                : Optional.of((matches.exhaustive() && history.catalog().team() == null ? "" : "at least ") + count
                        + (count == 1 ? " hit" : " hits")
                        + " outside " + flags + ", such as "
                        + matches.candidates().getFirst().row().ref().record());
    }

    private Collection<Query> filtersExcept(String flag) {
        Map<String, Query> others = new HashMap<>(filters);
        others.remove(flag);
        return others.values();
    }
}
