package dev.precedent.core.text.redact;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds, in one pass and in any case, where a text holds the words with which secrets or their names start. */
final class KeywordScanner {
    private static final int SLOTS = 1 << 12;

    /** Hints are looked up by so many characters. */
    private static final int KEY = 3;

    private final String[][] bySlot = new String[SLOTS][];
    private final List<String> shorter = new ArrayList<>();

    /** @param hints in lower case; those under three characters are found only so */
    KeywordScanner(Set<String> hints) {
        for (String hint : hints) {
            if (hint.length() < KEY) {
                shorter.add(hint);
            } else {
                int slot = slot(hint.charAt(0), hint.charAt(1), hint.charAt(2));
                bySlot[slot] =
                        bySlot[slot] == null ? new String[1] : Arrays.copyOf(bySlot[slot], bySlot[slot].length + 1);
                bySlot[slot][bySlot[slot].length - 1] = hint;
            }
        }
    }

    private static int slot(char first, char second, char third) {
        return (first * 1367 + second * 37 + third) & (SLOTS - 1);
    }

    Rule.Haystack in(String text) {
        Map<String, BitSet> places = new HashMap<>();
        char first = 0;
        char second = 0;
        for (int at = 0; at < text.length(); at++) {
            char third = Character.toLowerCase(text.charAt(at));
            String[] candidates = bySlot[slot(first, second, third)];
            for (int index = 0; candidates != null && index < candidates.length; index++) {
                if (text.regionMatches(true, at + 1 - KEY, candidates[index], 0, candidates[index].length())) {
                    places.computeIfAbsent(candidates[index], hint -> new BitSet())
                            .set(at + 1 - KEY);
                }
            }
            first = second;
            second = third;
        }
        for (String hint : shorter) {
            for (int at = text.indexOf(hint); at >= 0; at = text.indexOf(hint, at + 1)) {
                places.computeIfAbsent(hint, key -> new BitSet()).set(at);
            }
        }
        return new Rule.Haystack(text, places);
    }
}
