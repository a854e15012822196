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

/** Finds sessions by the titles that people and agents gave them. */
final class TitleMatches {
    private static final int MOST = 5;

    private TitleMatches() {}

    /** The selected sessions whose titles hold at least half of the words: those with most first, then the newest. */
    static List<Session> best(History history, Scope scope, List<RankedWord> words) {
        TitleIndex titles = history.sessions().titles();
        Map<Session, Double> held = new HashMap<>();
        double all = 0;
        for (RankedWord word : words) {
            all += word.importance();
            for (Session session : holding(titles, word.queryTerm())) {
                held.merge(session, (double) word.importance(), Double::sum);
            }
        }
        double half = all / 2;
        return held.entrySet().stream()
                .filter(entry -> entry.getValue() >= half && scope.admits(entry.getKey()))
                .sorted(Map.Entry.<Session, Double>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry::getKey, Session.NEWEST_FIRST))
                .limit(MOST)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** All sessions whose titles hold a word, or all words of a phrase in any order. */
    static List<Session> holding(TitleIndex titles, QueryTerm queryTerm) {
        return titles.holding(queryTerm.titleTerms()).stream()
                .filter(session -> queryTerm.isAmong(titles.terms(session)))
                .toList();
    }
}
