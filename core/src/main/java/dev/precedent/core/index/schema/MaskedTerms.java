package dev.precedent.core.index.schema;

import dev.precedent.core.text.Span;
import dev.precedent.core.text.Tokenizer;
import dev.precedent.core.text.redact.Mask;
import dev.precedent.core.text.redact.Redactor;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/**
 * The terms of a text that the default redactor masks. Both sets may hold a few terms too many.
 *
 * @param everywhere those that occur nowhere outside a mask
 */
record MaskedTerms(Set<String> anywhere, Set<String> everywhere) {
    private static final int MAX_OVERHANG = 100;

    /** The redactor makes several copies of what it is given, so a very long text is given in parts. */
    private static final int PART = 256 << 10;

    static MaskedTerms of(String text) {
        Set<String> terms = new HashSet<>();
        BitSet nearMask = new BitSet();
        for (int from = 0; from < text.length(); from += PART) {
            for (Mask mask : Redactor.DEFAULT.masks(text, new Span(from, Math.min(text.length(), from + PART)))) {
                Span words = wholeWords(text, mask);
                nearMask.set(words.start(), words.end());
                addOverlapping(text, words, mask, terms);
            }
        }
        if (terms.isEmpty()) {
            return new MaskedTerms(Set.of(), Set.of());
        }
        Set<String> everywhere = new HashSet<>(terms);
        for (Tokenizer words = new Tokenizer().reset(text); !everywhere.isEmpty() && words.next(); ) {
            if (!nearMask.get(words.start()) && !nearMask.get(words.end() - 1)) {
                everywhere.remove(words.term());
            }
        }
        return new MaskedTerms(terms, everywhere);
    }

    /** A word may start before its mask, or end after it. */
    private static Span wholeWords(String text, Mask mask) {
        int start = mask.start();
        int end = mask.end();
        while (start > 0 && mask.start() - start < MAX_OVERHANG && text.charAt(start - 1) > ' ') {
            start--;
        }
        while (end < text.length() && end - mask.end() < MAX_OVERHANG && text.charAt(end) > ' ') {
            end++;
        }
        return new Span(start, end);
    }

    private static void addOverlapping(String text, Span within, Mask mask, Set<String> terms) {
        boolean overlaps = false;
        for (Tokenizer words = new Tokenizer().reset(text.substring(within.start(), within.end())); words.next(); ) {
            if (words.kind() == Tokenizer.Kind.WORD) {
                overlaps = within.start() + words.end() > mask.start() && within.start() + words.start() < mask.end();
            }
            if (overlaps || words.kind() == Tokenizer.Kind.WHOLE) {
                terms.add(words.term());
            }
        }
    }
}
