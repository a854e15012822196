package dev.precedent.core.text;

import java.util.ArrayList;
import java.util.List;

/** Splits text into lines, and lines into sentences. */
public final class Sentences {
    /** A longer sentence is split at a space in its second half, or else at this length. */
    private static final int MAX_LENGTH = 320;

    private Sentences() {}

    /** Returns them in order, without the white space between them. */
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
            // A short start such as "1." is a list marker, not a sentence.
            boolean stop = c == ' ' && ".?!".indexOf(before) >= 0 && at - start > 3;
            if (c == '\n' || stop || "。？！".indexOf(before) >= 0) {
                return at;
            }
            space = c == ' ' ? at : space;
            if (at - start >= MAX_LENGTH) {
                return space > start + MAX_LENGTH / 2 ? space : Unicode.boundary(text, at);
            }
        }
        return limit;
    }
}
