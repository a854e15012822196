package dev.precedent.core.text.redact;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A text without the colour codes and invisible characters that could break up a secret or precede it.
 *
 * @param origins for each character, its index in the original
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record VisibleText(String text, int[] origins) {
    /** The escape character may be written as raw JSON records write it. */
    private static final Pattern HIDDEN = Pattern.compile("(?:\\e|\\\\u001b)\\[[0-?]{0,64}[@-~]|\\p{Cf}");

    /** Null if there is nothing to remove, which is the usual case. */
    static @Nullable VisibleText of(String original) {
        char[] chars = original.toCharArray();
        if (nextCandidate(chars, 0) == chars.length) {
            return null;
        }
        Matcher hidden = HIDDEN.matcher(original);
        int[] origins = new int[chars.length];
        int length = 0;
        for (int at = 0, candidate = nextCandidate(chars, 0);
                at < chars.length;
                candidate = nextCandidate(chars, Math.max(at, candidate + 1))) {
            for (; at < candidate; at++) {
                origins[length] = at;
                chars[length++] = chars[at];
            }
            at = hidden.region(at, chars.length).lookingAt() ? hidden.end() : at;
        }
        return length == chars.length ? null : new VisibleText(new String(chars, 0, length), origins);
    }

    /** The next index at which the expression is worth trying, or else the length. */
    private static int nextCandidate(char[] chars, int from) {
        for (int at = from; at < chars.length; at++) {
            char c = chars[at];
            if (c == 0x1B
                    || (c == '\\' && at + 5 < chars.length && chars[at + 1] == 'u' && chars[at + 5] == 'b')
                    || (c >= 0xAD && Character.getType(Character.codePointAt(chars, at)) == Character.FORMAT)) {
                return at;
            }
        }
        return chars.length;
    }

    /** Maps a mask back to the original. */
    Mask inOriginal(Mask mask) {
        return new Mask(origins[mask.start()], origins[mask.end() - 1] + 1, mask.replacement());
    }
}
