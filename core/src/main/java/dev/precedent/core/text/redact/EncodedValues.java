package dev.precedent.core.text.redact;

import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;

/** Finds long runs that look random, other than commit hashes, checksums, UUIDs, paths and identifiers. */
final class EncodedValues implements Rule {
    private static final int MIN_LENGTH = 40;
    /** Longer than a SHA-256, the longest hash that names a commit. */
    private static final int MIN_HEX = 65;

    private static final boolean[] BASE64 = new boolean[0x80];

    static {
        for (char c = 0; c < BASE64.length; c++) {
            BASE64[c] = Character.isLetterOrDigit(c) || "+/_-".indexOf(c) >= 0;
        }
    }

    @Override
    public void find(String text, BitSet offsets, List<Mask> masks) {
        for (int start = 0; start + MIN_LENGTH <= text.length(); ) {
            // Scans backwards, so that most characters are skipped.
            int at = start + MIN_LENGTH;
            while (at > start && isBase64(text.charAt(at - 1))) {
                at--;
            }
            if (at > start) {
                start = at;
                continue;
            }
            at = start + MIN_LENGTH;
            while (at < text.length() && isBase64(text.charAt(at))) {
                at++;
            }
            if (looksRandom(text, start, at)) {
                int end = at;
                while (end < text.length() && text.charAt(end) == '=') {
                    end++;
                }
                masks.add(Mask.secret(start, end, "encoded"));
            }
            start = at + 1;
        }
    }

    /** Random base64 changes between upper and lower case at about every third character; words and paths do not. */
    private static boolean looksRandom(String text, int start, int end) {
        int upper = 0;
        int rises = 0;
        int hex = 0;
        int separators = 0;
        for (int at = start; at < end; at++) {
            char c = text.charAt(at);
            boolean isUpper = c >= 'A' && c <= 'Z';
            upper += isUpper ? 1 : 0;
            rises += isUpper && at > start && !Character.isUpperCase(text.charAt(at - 1)) ? 1 : 0;
            hex += HexFormat.isHexDigit(c) ? 1 : 0;
            separators += Character.isLetterOrDigit(c) ? 0 : 1;
        }
        int length = end - start;
        if (hex + separators == length) {
            return separators == 0 && length >= MIN_HEX;
        }
        return upper * 4 >= length && upper * 5 <= length * 4 && rises * 7 >= length && separators * 8 <= length;
    }

    private static boolean isBase64(char c) {
        return c < BASE64.length && BASE64[c];
    }
}
