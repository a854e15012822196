package dev.precedent.core.text.redact;

import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Finds one kind of secret. */
interface Rule {
    void find(Haystack text, List<Mask> masks);

    /** The words whose places it needs to know. */
    default List<String> hints() {
        return List.of();
    }

    /** A text with the places of all rules' hints, which are found once. */
    record Haystack(String text, Map<String, BitSet> hints) {}
}
