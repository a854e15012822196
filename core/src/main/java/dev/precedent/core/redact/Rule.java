package dev.precedent.core.redact;

import java.util.List;
import java.util.Locale;

/** Finds one kind of secret. */
interface Rule {
    /** Adds the masks for a text that starts at {@code base} in a longer one. */
    void find(Haystack text, int base, List<Mask> masks);

    /** A text with its lower case, which is made once for all rules. */
    record Haystack(String text, String lower) {
        static Haystack of(String text) {
            return new Haystack(text, text.toLowerCase(Locale.ROOT));
        }
    }
}
