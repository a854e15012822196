package dev.precedent.core.text;

import java.util.ArrayList;
import java.util.List;

/** Splits text into lines, and lines into sentences. */
public final class Sentences {
    /** A longer one is split at a space, or anywhere if it has none. */
    private static final int LONGEST = 320;

    private Sentences() {}

    /** In order, without the white space between them. */
    public static List<Span> of(String text, Span within) {
        List<Span> sentences = new ArrayList<>();
        int start = within.start();
        while (start < within.end()) {
            if (Character.isWhitespace(text.charAt(start))) {
                start++;
            } else {
                sentences.add(new Span(start, end(text, start, within.end())));
                start = sentences.getLast().end();
            }
        }
        return sentences;
    }

    private static int end(String text, int start, int limit) {
        int space = -1;
        for (int at = start + 1; at < limit; at++) {
            char c = text.charAt(at);
            char before = text.charAt(at - 1);
            // A number and its full stop open an item of a list.
            boolean stop = c == ' ' && ".?!".indexOf(before) >= 0 && at - start > 3;
            if (c == '\n' || stop || "。？！".indexOf(before) >= 0) {
                return at;
            }
            space = c == ' ' ? at : space;
            if (at - start >= LONGEST) {
                return space > start + LONGEST / 2 ? space : Unicode.boundary(text, at);
            }
        }
        return limit;
    }
}
