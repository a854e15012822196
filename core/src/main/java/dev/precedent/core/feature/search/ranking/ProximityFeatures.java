package dev.precedent.core.feature.search.ranking;

import java.util.Arrays;
import java.util.BitSet;

/** Computes the features that depend on word positions in one entry. */
final class ProximityFeatures {
    /** Window sizes in words: a phrase, a sentence and a paragraph. */
    private static final int[] WINDOWS = {8, 30, 100};

    private static final int OPENING = 40;

    /** How far the second word of a pair may be before or after the first. */
    private static final int PAIR_BEFORE = 2;

    private static final int PAIR_AFTER = 3;

    /** A sum of shares may fall short of 1 by rounding. */
    private static final double FULL_SHARE = 0.9999;

    private final WordMatches words;

    /** Sorted, with the position in the high 32 bits and the word's index in the low. */
    private final long[] occurrences;

    ProximityFeatures(WordMatches words, int entry) {
        this.words = words;
        int count = 0;
        for (int word = 0; word < words.count(); word++) {
            count += words.positions(entry, word).length;
        }
        occurrences = new long[count];
        for (int word = 0; word < words.count(); word++) {
            for (int position : words.positions(entry, word)) {
                occurrences[--count] = (long) position << 32 | word;
            }
        }
        Arrays.sort(occurrences);
    }

    void addTo(Features features) {
        double sum = 0;
        double widest = 0;
        for (int width : WINDOWS) {
            widest = bestWindow(width);
            sum += widest;
        }
        features.set(Feature.PASSAGE, sum / WINDOWS.length);
        features.set(Feature.ALL_WORDS, widest > FULL_SHARE);
        features.set(Feature.PAIRS, pairs());
        features.set(Feature.OPENING, opening());
    }

    private double bestWindow(int width) {
        int[] counts = new int[words.count()];
        double share = 0;
        double best = 0;
        for (int last = 0, first = 0; last < occurrences.length; last++) {
            share += counts[word(last)]++ == 0 ? words.weight(word(last)) : 0;
            for (; position(last) - position(first) > width; first++) {
                share -= --counts[word(first)] == 0 ? words.weight(word(first)) : 0;
            }
            best = Math.max(best, share);
        }
        return best;
    }

    private double pairs() {
        BitSet seconds = new BitSet();
        for (int one = 0; one < occurrences.length; one++) {
            for (int next = one + 1;
                    next < occurrences.length && position(next) - position(one) <= PAIR_AFTER;
                    next++) {
                if (word(next) == word(one) + 1) {
                    seconds.set(word(next));
                } else if (word(next) == word(one) - 1 && position(next) - position(one) <= PAIR_BEFORE) {
                    seconds.set(word(one));
                }
            }
        }
        double share = 0;
        for (int word = seconds.nextSetBit(0); word >= 0; word = seconds.nextSetBit(word + 1)) {
            share += (words.weight(word - 1) + words.weight(word)) / 2;
        }
        return share;
    }

    private double opening() {
        BitSet seen = new BitSet();
        double share = 0;
        for (int at = 0; at < occurrences.length && position(at) < OPENING; at++) {
            share += seen.get(word(at)) ? 0 : words.weight(word(at));
            seen.set(word(at));
        }
        return share;
    }

    private int position(int occurrence) {
        return (int) (occurrences[occurrence] >>> 32);
    }

    private int word(int occurrence) {
        return (int) occurrences[occurrence];
    }
}
