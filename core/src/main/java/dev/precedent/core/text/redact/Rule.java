package dev.precedent.core.text.redact;

import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Finds one kind of secret. */
interface Rule {
    void find(Haystack text, List<Mask> masks);

    /** The keywords whose offsets the rule needs. */
    default List<String> keywords() {
        return List.of();
    }

    /** A text with the offsets of all rules' keywords. */
    record Haystack(String text, Map<String, BitSet> keywords) {}
}
