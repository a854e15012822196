package dev.precedent.core.feature.recall;

import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Entry;
import dev.precedent.core.text.Span;
import java.util.BitSet;

/**
 * A passage that may answer a prompt.
 *
 * @param share how much of the prompt's words it holds, by weight
 * @param weight the weight of those words, which is small if they are few or common
 * @param words how many they are
 */
record PromptMatch(EntryRow row, Entry entry, Span passage, double share, double weight, int words) {
    /** Fitted where about one prompt in fifteen had an answer; docs/recall.md has the method. */
    private static final double MIN_CONFIDENCE = 0.15;

    /** A long prompt shares some rare words with many passages by chance. */
    private static final double MIN_SHARE = 1 / 3.0;

    private static final int MIN_WORDS = 3;

    /** The probability that the passage is from the session that the prompt asks about, by logistic regression. */
    double confidence() {
        return confidence(share, weight);
    }

    private static double confidence(double share, double weight) {
        return 1 / (1 + Math.exp(19.27 - 6.66 * share - 5.68 * Math.log1p(weight)));
    }

    boolean isConfident() {
        return isConfident(share, weight, words);
    }

    private static boolean isConfident(double share, double weight, int words) {
        return confidence(share, weight) >= MIN_CONFIDENCE && share >= MIN_SHARE && words >= MIN_WORDS;
    }

    /** Whether a passage that held all of these words would be confident. */
    static boolean mayBeConfident(PromptWords prompt, BitSet found) {
        return isConfident(prompt.share(found), prompt.weight(found), found.cardinality());
    }
}
