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

/** Holds each query word's weight, and its score and positions in each entry. */
final class WordMatches {
    /** Below 1, so that one rare but irrelevant word cannot decide the order. */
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
        // Build the queries on this thread, because Vocabulary is not thread-safe.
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
            int matching = 0;
            for (float score : matches.get(word).scores()) {
                best[word] = Math.max(best[word], score);
                matching += score > 0 ? 1 : 0;
            }
            // If all matches are known, count within the filters: a project's name is not rare in that project.
            int frequency = input.exhaustive()
                    ? matching
                    : input.fields().stream().mapToInt(queryTerm::frequency).sum();
            double idf = Math.log(1 + Math.max(input.selected(), frequency) / (frequency + 0.5));
            rarity[word] = words.get(word).importance() * Math.pow(Math.max(idf, 0.1), RARITY_EXPONENT);
            weights[word] = matching > 0
                            || !history.sessions()
                                    .titles()
                                    .matching(queryTerm.titleTerms())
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

    /** The weights sum to 1 over the words that occur in an entry or a title. */
    double weight(int word) {
        return weights[word];
    }

    /** The weighted share of these words among all but the framing words, including those that occur nowhere. */
    double share(BitSet some) {
        double found = 0;
        double all = 0;
        for (int word = 0; word < rarity.length; word++) {
            double worth = words.get(word).isFraming() ? 0 : rarity[word];
            found += some.get(word) ? worth : 0;
            all += worth;
        }
        return all == 0 ? 1 : found / all;
    }

    /** The entry's score for the word, as a share of the best entry's. */
    double strength(int entry, int word) {
        float score = matches.get(word).scores()[entry];
        return score == 0 ? 0 : score / best[word];
    }

    /** The weighted mean over all words. */
    double strength(int entry) {
        double sum = 0;
        for (int word = 0; word < weights.length; word++) {
            sum += weights[word] * strength(entry, word);
        }
        return sum;
    }

    BitSet foundIn(int entry) {
        BitSet found = new BitSet();
        for (int word = 0; word < weights.length; word++) {
            found.set(word, matches.get(word).scores()[entry] > 0);
        }
        return found;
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
