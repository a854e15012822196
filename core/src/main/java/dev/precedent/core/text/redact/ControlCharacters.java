package dev.precedent.core.text.redact;

import java.util.Locale;

/** Escapes the characters that would control a terminal or hide text. */
final class ControlCharacters {
    private ControlCharacters() {}

    static void append(String text, int from, int to, StringBuilder out) {
        for (int at = from; at < to; ) {
            int point = text.codePointAt(at);
            if (point >= ' ' && point < 0x7F) {
                out.append((char) point);
            } else if (Character.getType(point) == Character.SURROGATE) {
                out.append('\uFFFD');
            } else if (isHidden(point) && !joinsLetters(text, at)) {
                out.append("<U+")
                        .append(Integer.toHexString(point | 0x1000000)
                                .substring(point > 0xFFFF ? 2 : 3)
                                .toUpperCase(Locale.ROOT))
                        .append('>');
            } else {
                out.appendCodePoint(point);
            }
            at += Character.charCount(point);
        }
    }

    private static boolean isHidden(int point) {
        int type = Character.getType(point);
        return (type == Character.CONTROL && point != '\n' && point != '\t')
                || type == Character.FORMAT
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR
                || (point >= 0xE0000 && point <= 0xE01EF);
    }

    /** Emoji, Persian and the Indic scripts need the two joiners. */
    private static boolean joinsLetters(String text, int at) {
        char c = text.charAt(at);
        return (c == 0x200C || c == 0x200D)
                && at > 0
                && at + 1 < text.length()
                && text.charAt(at - 1) >= 0x600
                && text.charAt(at + 1) >= 0x600
                && !isHidden(text.charAt(at + 1));
    }
}
