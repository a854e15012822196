package dev.precedent.core.search;

import dev.precedent.core.history.History;
import dev.precedent.core.history.Scope;
import dev.precedent.core.history.Session;
import dev.precedent.core.history.Titles;
import dev.precedent.core.query.Needle;
import dev.precedent.core.ranking.RankedWord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds sessions by the titles that people and agents gave them. */
final class TitleMatches {
    private static final int MOST = 5;

    private TitleMatches() {}

    /** The selected sessions whose titles hold at least half of the words: those with most first, then the newest. */
    static List<Session> best(History history, Scope scope, List<RankedWord> words) {
        Titles titles = history.sessions().titles();
        Map<Session, Double> held = new HashMap<>();
        double all = 0;
        for (RankedWord word : words) {
            all += word.importance();
            for (Session session : holding(titles, word.needle())) {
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
    static List<Session> holding(Titles titles, Needle needle) {
        return titles.holding(needle.titleTerms()).stream()
                .filter(session -> needle.isAmong(titles.terms(session)))
                .toList();
    }
}
