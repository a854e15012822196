package dev.precedent.core.feature.search.ranking;

import dev.precedent.core.feature.search.query.QueryTerm;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Parallel;
import dev.precedent.core.index.Queries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.Query;

/** How well and where each of a list of entries holds each word of the query, and what each word is worth. */
final class WordMatches {
    /** Below 1, so that a rare word that is beside the point does not decide the order alone. */
    private static final double RARITY_EXPONENT = 0.7;

    /** One word's score and positions in each entry. It is never compared. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Matches(float[] scores, int[][] positions) {}

    private final List<RankedWord> words;
    private final List<Matches> matches;
    private final double[] best;
    private final double[] rarity;
    private final double[] weights;
    private final double bestScore;

    WordMatches(History history, Postings postings, RankingInput input) throws IOException {
        words = input.words();
        // The queries are built on this thread, since a question's vocabulary is not shared.
        List<Map.Entry<Query, List<Term>>> lookups = new ArrayList<>();
        for (RankedWord word : words) {
            lookups.add(Map.entry(
                    Queries.any(input.fields().stream()
                            .map(word.queryTerm()::toQuery)
                            .toList()),
                    input.fields().stream()
                            .flatMap(field -> word.queryTerm().anchors(field).stream())
                            .toList()));
        }
        matches = Parallel.map(lookups, lookup -> {
            float[] scores = postings.scores(lookup.getKey());
            return new Matches(scores, postings.positions(lookup.getValue(), entry -> scores[entry] > 0));
        });
        best = new double[words.size()];
        rarity = new double[words.size()];
        weights = new double[words.size()];
        double possible = 0;
        for (int word = 0; word < words.size(); word++) {
            QueryTerm queryTerm = words.get(word).queryTerm();
            int holders = 0;
            for (float score : matches.get(word).scores()) {
                best[word] = Math.max(best[word], score);
                holders += score > 0 ? 1 : 0;
            }
            // With every match at hand, rarity is that within the filters: in one project, its own name says nothing.
            int frequency = input.exhaustive()
                    ? holders
                    : input.fields().stream().mapToInt(queryTerm::frequency).sum();
            double idf = Math.log(1 + Math.max(input.selected(), frequency) / (frequency + 0.5));
            rarity[word] = words.get(word).importance() * Math.pow(Math.max(idf, 0.1), RARITY_EXPONENT);
            weights[word] = holders > 0
                            || !history.sessions()
                                    .titles()
                                    .holding(queryTerm.titleTerms())
                                    .isEmpty()
                    ? rarity[word]
                    : 0;
            possible += words.get(word).importance() * best[word];
        }
        bestScore = possible;

        normalise(weights);
    }

    static void normalise(double[] values) {
        double sum = Arrays.stream(values).sum();
        Arrays.setAll(values, index -> sum == 0 ? 0 : values[index] / sum);
    }

    int count() {
        return words.size();
    }

    RankedWord word(int word) {
        return words.get(word);
    }

    /** Its share among the words that occur. */
    double weight(int word) {
        return weights[word];
    }

    /** The share of these words among all that say what the query is about, including those that occur nowhere. */
    double share(BitSet some) {
        double held = 0;
        double all = 0;
        for (int word = 0; word < rarity.length; word++) {
            double worth = words.get(word).isFraming() ? 0 : rarity[word];
            held += some.get(word) ? worth : 0;
            all += worth;
        }
        return all == 0 ? 1 : held / all;
    }

    /** The entry's score for the word, as a share of the best entry's. */
    double strength(int entry, int word) {
        float score = matches.get(word).scores()[entry];
        return score == 0 ? 0 : score / best[word];
    }

    /** The same over all words. */
    double strength(int entry) {
        double sum = 0;
        for (int word = 0; word < weights.length; word++) {
            sum += weights[word] * strength(entry, word);
        }
        return sum;
    }

    BitSet heldBy(int entry) {
        BitSet held = new BitSet();
        for (int word = 0; word < weights.length; word++) {
            held.set(word, matches.get(word).scores()[entry] > 0);
        }
        return held;
    }

    double bm25(int entry) {
        double sum = 0;
        for (int word = 0; word < weights.length; word++) {
            sum += words.get(word).importance() * matches.get(word).scores()[entry];
        }
        return sum == 0 ? 0 : sum / bestScore;
    }

    int[] positions(int entry, int word) {
        return matches.get(word).positions()[entry];
    }
}
