package dev.precedent.core.text.redact;

import java.util.BitSet;
import java.util.List;

/** Finds one kind of secret. */
interface Rule {
    /** Takes the offsets in the text of the rule's keywords. It is not called if it has keywords and none occurs. */
    void find(String text, BitSet offsets, List<Mask> masks);

    /** In lower case. */
    default List<String> keywords() {
        return List.of();
    }
}
