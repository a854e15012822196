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
        if (!original.contains("\":") && !original.contains("\\n")) {
            return null;
        }
        StringBuilder text = new StringBuilder(original.length());
        int[] origins = new int[original.length() + 1];
        for (int at = 0; at < original.length(); at++) {
            origins[text.length()] = at;
            char c = original.charAt(at);
            int escape = c == '\\' && at + 1 < original.length() ? "nrt\"\\/".indexOf(original.charAt(at + 1)) : -1;
            if (escape >= 0) {
                text.append("\n\n\t\"\\/".charAt(escape));
                at++;
            } else if (c == '\\' && isUnicodeEscape(original, at)) {
                text.append((char) HexFormat.fromHexDigits(original, at + 2, at + 6));
                at += 5;
            } else {
                text.append(c == '"' ? '\n' : c);
            }
        }
        origins[text.length()] = original.length();
        return new UnescapedText(text.toString(), origins);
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
