package dev.precedent.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * Computes a 64-bit fingerprint of a text, so that duplicates can be found without loading it.
 *
 * <p>The high half is a hash of the whole text. The low half is a MinHash sketch of its word pairs, in eight bins of
 * four bits; near-duplicates agree in most bins.
 */
public final class Fingerprint {
    private static final int BINS = 8;
    private static final int BIN_BITS = 4;
    private static final int BIN_MASK = (1 << BIN_BITS) - 1;

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** The sketch covers only the start of a longer text. */
    private static final int SKETCHED = 8192;

    private Fingerprint() {}

    public static long of(String text) {
        int[] minima = new int[BINS];
        Arrays.fill(minima, Integer.MAX_VALUE);
        forEachPair(
                text, SKETCHED, pair -> minima[pair & (BINS - 1)] = Math.min(minima[pair & (BINS - 1)], pair >>> 3));
        CRC32C whole = new CRC32C();
        whole.update(text.getBytes(UTF_8));
        long fingerprint = whole.getValue();
        for (int value : minima) {
            fingerprint = (fingerprint << BIN_BITS) | (value == Integer.MAX_VALUE ? 0 : 1 + value % BIN_MASK);
        }
        return fingerprint;
    }

    /** Whether two texts may be near-duplicates. False negatives are rare. */
    public static boolean mayResemble(long one, long other) {
        int used = usedBins((int) (one | other));
        return used > 0 && 2 * usedBins((int) (one ^ other)) <= used;
    }

    private static int usedBins(int sketch) {
        return Integer.bitCount((sketch | sketch >>> 1 | sketch >>> 2 | sketch >>> 3) & 0x11111111);
    }

    /** The distinct hashes of a text's word pairs, sorted. */
    public static int[] pairs(String text) {
        IntStream.Builder pairs = IntStream.builder();
        forEachPair(text, text.length(), pairs);
        int[] sorted = pairs.build().toArray();
        Arrays.sort(sorted);
        int distinct = 0;
        for (int pair : sorted) {
            if (distinct == 0 || pair != sorted[distinct - 1]) {
                sorted[distinct++] = pair;
            }
        }
        return Arrays.copyOf(sorted, distinct);
    }

    /** Ignores digits and punctuation, since copies usually differ in line numbers and diff marks. */
    private static void forEachPair(String text, int maxLength, IntConsumer action) {
        int length = Math.min(text.length(), maxLength);
        // The extra character ends the last word.
        char[] chars = new char[length + 1];
        text.getChars(0, length, chars, 0);
        int previous = 0;
        int word = 0;
        for (char c : chars) {
            boolean letter = c < 128 ? (char) ((c | 0x20) - 'a') < 26 : Character.isLetter(c);
            if (letter) {
                word = word * 31 + (c | 0x20);
            }
            if (word != 0 && (!letter || c >= 0x3000)) {
                action.accept((int) (((previous * GOLDEN_RATIO + word) * GOLDEN_RATIO) >>> 32));
                previous = word;
                word = 0;
            }
        }
    }
}
