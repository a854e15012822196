package dev.precedent.core.feature.excerpt;

import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;

/** Chooses where text is cut, so that an excerpt starts and ends as a reader would expect. */
public final class TextBoundaries {
    /** How far a cut may move to fall between words. */
    private static final int MAX_SHIFT = 24;

    private TextBoundaries() {}

    /** At most {@code length} characters from {@code start}, and at least one if the text has any left. */
    public static Span from(String text, int start, int length) {
        if (length >= text.length() - start) {
            return new Span(start, text.length());
        }
        int end = Math.max(Unicode.boundary(text, start + length), Unicode.advance(text, start, 1));
        if (end == text.length() || Character.isWhitespace(text.charAt(end))) {
            return new Span(start, end);
        }
        for (int at = end; at > end - MAX_SHIFT && at > start + length / 2; at--) {
            if (Character.isWhitespace(text.charAt(at - 1))) {
                return new Span(start, at);
            }
        }
        return new Span(start, end);
    }

    /** About {@code length} characters around a match, from the start of its sentence or line if that is near. */
    public static Span around(String text, Span match, int length) {
        int room = Math.max(0, length - match.length());
        int after = text.length() - match.end();
        int earliest = Math.max(0, match.start() - Math.max(room * 3 / 5, room - after));
        int start = earliest == 0 ? 0 : findStart(text, earliest, match.start());
        Span cut = from(text, start, Math.max(length, match.end() - start));
        return new Span(start, Math.max(cut.end(), match.end()));
    }

    private static int findStart(String text, int earliest, int latest) {
        for (int at = latest; at > earliest; at--) {
            char before = text.charAt(at - 1);
            if (before == '\n'
                    || before == '。'
                    || (before == ' ' && at > 1 && ".?!".indexOf(text.charAt(at - 2)) >= 0)) {
                return at;
            }
        }
        int middle = (earliest + latest) / 2;
        for (int at = middle; at < latest && at < middle + MAX_SHIFT; at++) {
            if (at > 0 && text.charAt(at - 1) == ' ') {
                return at;
            }
        }
        return latest - middle < MAX_SHIFT ? latest : Unicode.boundary(text, middle);
    }
}
