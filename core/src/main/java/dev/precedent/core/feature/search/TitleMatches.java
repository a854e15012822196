package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.query.QueryTerm;
import dev.precedent.core.feature.search.ranking.RankedWord;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.TitleIndex;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds sessions by title. */
final class TitleMatches {
    private static final int MAX_SESSIONS = 5;

    private TitleMatches() {}

    /** The selected sessions whose titles contain at least half of the words; best match first, then newest. */
    static List<Session> best(History history, Scope scope, List<RankedWord> words) {
        TitleIndex titles = history.sessions().titles();
        Map<Session, Double> scores = new HashMap<>();
        double all = 0;
        for (RankedWord word : words) {
            all += word.importance();
            for (Session session : matching(titles, word.queryTerm())) {
                scores.merge(session, (double) word.importance(), Double::sum);
            }
        }
        double half = all / 2;
        return scores.entrySet().stream()
                .filter(entry -> entry.getValue() >= half && scope.matches(entry.getKey()))
                .sorted(Map.Entry.<Session, Double>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry::getKey, Session.NEWEST_FIRST))
                .limit(MAX_SESSIONS)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** All sessions whose titles contain a word, or all words of a phrase in any order. */
    static List<Session> matching(TitleIndex titles, QueryTerm queryTerm) {
        return titles.matching(queryTerm.titleTerms()).stream()
                .filter(session -> queryTerm.isAmong(titles.terms(session)))
                .toList();
    }
}
