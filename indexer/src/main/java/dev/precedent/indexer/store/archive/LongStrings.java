package dev.precedent.indexer.store.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.text.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the pieces of a source that are stored once, as {@link SharedPieces}: its very long JSON strings, such as
 * pictures. A string is cut at fixed distances from its start, so each copy of it has the same pieces.
 */
final class LongStrings {
    /** A shorter string would save less than its file costs. */
    static final int MIN_PIECE = 64 << 10;

    static final int MAX_PIECE = Frame.CAPACITY / 2;

    private static final byte[] DATA_URL = ";base64".getBytes(UTF_8);

    private LongStrings() {}

    /** The pieces in bytes that start outside any piece, in order. */
    static List<Span> pieces(byte[] bytes, int length) {
        List<Span> pieces = new ArrayList<>();
        for (int start = 0; start + MIN_PIECE <= length; ) {
            // Looking back from the nearest possible end skips nearly all bytes.
            int next = startOfString(bytes, start, start + MIN_PIECE);
            if (next == start) {
                next = start + MIN_PIECE;
                for (int max = Math.min(length, start + MAX_PIECE); next < max && !isDelimiter(bytes, next); ) {
                    next++;
                }
                pieces.add(new Span(start, next));
            }
            start = next;
        }
        return pieces;
    }

    /** How many bytes of a chunk to append now, if more follow, so that no piece is split. */
    static int wholePieces(byte[] bytes, int length) {
        int unfinished = (length - startOfString(bytes, 0, length)) % MAX_PIECE;
        return unfinished == length ? length : length - unfinished;
    }

    private static int startOfString(byte[] bytes, int from, int end) {
        int start = end;
        while (start > from && !isDelimiter(bytes, start - 1)) {
            start--;
        }
        return start;
    }

    private static boolean isDelimiter(byte[] bytes, int at) {
        return switch (bytes[at]) {
            case '\n' -> true;
            case '"' -> at == 0 || bytes[at - 1] != '\\';
            // Agents differ in whether they put a picture in a data URL.
            case ',' ->
                at >= DATA_URL.length && Arrays.equals(bytes, at - DATA_URL.length, at, DATA_URL, 0, DATA_URL.length);
            default -> false;
        };
    }
}
