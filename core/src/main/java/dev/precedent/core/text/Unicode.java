package dev.precedent.core.text;

/** Measures, cuts and repairs strings without splitting surrogate pairs. */
public final class Unicode {
    private static final int BLOCK = 512;

    private Unicode() {}

    /** Replaces each unpaired surrogate with U+FFFD. */
    public static String wellFormed(String text) {
        if (!hasSurrogate(text)) {
            return text;
        }
        char[] repaired = null;
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !splitsPair(text, i) && !splitsPair(text, i + 1)) {
                repaired = repaired == null ? text.toCharArray() : repaired;
                repaired[i] = '\uFFFD';
            }
        }
        return repaired == null ? text : new String(repaired);
    }

    public static int codePoints(String text) {
        return hasSurrogate(text) ? text.codePointCount(0, text.length()) : text.length();
    }

    /** Runs on all indexed text, so it scans blocks in a loop that the compiler can vectorise. */
    private static boolean hasSurrogate(String text) {
        char[] block = new char[Math.min(text.length(), BLOCK)];
        int found = 0;
        for (int from = 0; from < text.length() && found >= 0; from += BLOCK) {
            int size = Math.min(BLOCK, text.length() - from);
            text.getChars(from, from + size, block, 0);
            for (int i = 0; i < size; i++) {
                // This is negative only for a surrogate.
                found |= ((block[i] & 0xF800) ^ 0xD800) - 1;
            }
        }
        return found < 0;
    }

    /** The nearest index at or before this one at which the text may be cut. */
    public static int boundary(String text, int index) {
        int within = Math.clamp(index, 0, text.length());
        return splitsPair(text, within) ? within - 1 : within;
    }

    /** Moves forward by a number of code points, stopping at the text's end. */
    public static int advance(String text, int from, long codePoints) {
        int at = from;
        for (long left = codePoints; left > 0 && at < text.length(); left--) {
            at += Character.charCount(text.codePointAt(at));
        }
        return at;
    }

    /** The text on one line, with an ellipsis if it had to be cut to this length. */
    public static String abbreviate(String text, int length) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < text.length() && line.length() <= length; i++) {
            char c = text.charAt(i);
            if (!Character.isWhitespace(c)) {
                if (!line.isEmpty() && Character.isWhitespace(text.charAt(i - 1))) {
                    line.append(' ');
                }
                line.append(c);
            }
        }
        String result = line.toString();
        return result.length() <= length
                ? result
                : result.substring(0, boundary(result, length - 1)).strip() + "…";
    }

    private static boolean splitsPair(String text, int index) {
        return index > 0
                && index < text.length()
                && Character.isSurrogatePair(text.charAt(index - 1), text.charAt(index));
    }
}
