package dev.precedent.core.text.redact;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A text with one level of JSON escaping removed and each string on its own lines, so that the rules also work on raw
 * records and on JSON in tool output.
 *
 * @param origins for each character, and for the end, its index in the original
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record UnescapedText(String text, int[] origins) {
    /** Null if the text has no JSON string. */
    static @Nullable UnescapedText of(String original) {
        if (!hasPair(original, '"', ':') && !hasPair(original, '\\', 'n')) {
            return null;
        }
        char[] text = original.toCharArray();
        int length = 0;
        int[] origins = new int[original.length() + 1];
        for (int at = 0; at < text.length; at++) {
            origins[length] = at;
            char c = text[at];
            int escape = c == '\\' && at + 1 < text.length ? "nrt\"\\/".indexOf(text[at + 1]) : -1;
            if (escape >= 0) {
                text[length++] = "\n\n\t\"\\/".charAt(escape);
                at++;
            } else if (c == '\\' && isUnicodeEscape(original, at)) {
                text[length++] = (char) HexFormat.fromHexDigits(original, at + 2, at + 6);
                at += 5;
            } else {
                text[length++] = c == '"' ? '\n' : c;
            }
        }
        origins[length] = text.length;
        return new UnescapedText(new String(text, 0, length), origins);
    }

    /** A search for one character is several times faster than one for two. */
    private static boolean hasPair(String text, char first, char second) {
        int at = text.indexOf(first);
        while (at >= 0 && at + 1 < text.length() && text.charAt(at + 1) != second) {
            at = text.indexOf(first, at + 1);
        }
        return at >= 0 && at + 1 < text.length();
    }

    private static boolean isUnicodeEscape(String text, int at) {
        return at + 6 <= text.length()
                && text.charAt(at + 1) == 'u'
                && text.substring(at + 2, at + 6).chars().allMatch(HexFormat::isHexDigit);
    }

    /** Maps a mask back to the original. */
    Mask inOriginal(Mask mask) {
        return new Mask(origins[mask.start()], origins[mask.end()], mask.replacement());
    }
}
