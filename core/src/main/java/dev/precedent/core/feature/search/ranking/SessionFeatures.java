package dev.precedent.core.feature.search.ranking;

import dev.precedent.core.index.Session;
import dev.precedent.core.index.TitleIndex;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.text.Tokenizer;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Computes the features that all entries of a session share. */
final class SessionFeatures {
    /** The summed strengths at which a word counts as half present, and as half recurring, in a session. */
    private static final double PRESENT = 0.7;

    private static final double RECURRING = 5;

    private final WordMatches words;
    private final List<EntryRow> rows;
    private final TitleIndex titles;

    /** Each word's inverse session frequency, normalised to sum to 1. */
    private final double[] distinctiveness;

    /** @param sessions each session's indexes in {@code rows} */
    SessionFeatures(WordMatches words, List<EntryRow> rows, Collection<List<Integer>> sessions, TitleIndex titles) {
        this.words = words;
        this.rows = rows;
        this.titles = titles;
        distinctiveness = new double[words.count()];
        for (int word = 0; word < words.count(); word++) {
            int matching = 0;
            for (List<Integer> members : sessions) {
                matching += sum(members, word) > 0 ? 1 : 0;
            }
            distinctiveness[word] = matching == 0
                    ? 0
                    : words.word(word).importance() * Math.log((sessions.size() + 1) / (matching + 0.5));
        }
        WordMatches.normalise(distinctiveness);
    }

    /** @param candidates the features of those members that are candidates, by their index in {@code rows} */
    Features of(Session session, List<Integer> members, Map<Integer, Features> candidates) {
        double distinctive = 0;
        double recurring = 0;
        for (int word = 0; word < words.count(); word++) {
            double sum = sum(members, word);
            distinctive += distinctiveness[word] * sum / (sum + PRESENT);
            recurring += words.weight(word) * sum / (sum + RECURRING);
        }
        double best = 0;
        for (int entry : members) {
            best = Math.max(best, rows.get(entry).role().isConversation() ? words.strength(entry) : 0);
        }
        Features features = new Features();
        features.set(Feature.DISTINCTIVE_WORDS, distinctive);
        features.set(Feature.RECURRING_WORDS, recurring);
        features.set(Feature.BEST_MESSAGE, best);
        features.set(Feature.BEST_BM25, bestOfMessages(Feature.BM25, candidates));
        features.set(Feature.BEST_PAIRS, bestOfMessages(Feature.PAIRS, candidates));
        features.set(Feature.BEST_PASSAGE, bestOfMessages(Feature.PASSAGE, candidates));
        features.set(Feature.SESSION_SIZE, Math.log(1.0 + session.counts().entries()));
        features.set(Feature.SUBAGENT, session.kind() == SessionKind.SUBAGENT);
        features.set(Feature.SCRIPTED, session.kind() == SessionKind.SCRIPTED);
        features.set(
                Feature.TITLE_WORDS,
                inTitle(session).stream().mapToDouble(words::weight).sum());
        return features;
    }

    private double bestOfMessages(Feature feature, Map<Integer, Features> candidates) {
        return candidates.entrySet().stream()
                .filter(candidate -> rows.get(candidate.getKey()).role().isConversation())
                .mapToDouble(candidate -> candidate.getValue().get(feature))
                .max()
                .orElse(0);
    }

    BitSet inTitle(Session session) {
        Set<String> terms = titles.terms(session);
        BitSet found = new BitSet();
        for (int word = 0; word < words.count(); word++) {
            found.set(word, words.word(word).queryTerm().isAmong(terms));
        }
        return found;
    }

    /** 1 if the query and the title have the same words. Falls quickly when either has extra words. */
    double titleSimilarity(Session session) {
        BitSet found = inTitle(session);
        double share = words.share(found);
        return share
                * share
                * Math.sqrt(Math.min(1, found.cardinality() / (double) wordCount(String.valueOf(session.title()))));
    }

    private static int wordCount(String text) {
        Tokenizer words = new Tokenizer().reset(text);
        int count = 0;
        while (words.next()) {
            count += words.kind() == Tokenizer.Kind.WORD ? 1 : 0;
        }
        return Math.max(1, count);
    }

    private double sum(List<Integer> members, int word) {
        double sum = 0;
        for (int entry : members) {
            sum += words.strength(entry, word);
        }
        return sum;
    }
}
