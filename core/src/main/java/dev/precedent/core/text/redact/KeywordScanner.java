package dev.precedent.core.text.redact;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds all rules' keywords in one pass, ignoring case. */
final class KeywordScanner {
    private static final int SLOTS = 1 << 12;

    /** Keywords are hashed by a prefix of this length. */
    private static final int PREFIX = 3;

    private final String[][] bySlot = new String[SLOTS][];
    private final List<String> shorter = new ArrayList<>();

    /** @param keywords in lower case; those under three characters match only in lower case */
    KeywordScanner(Set<String> keywords) {
        for (String keyword : keywords) {
            if (keyword.length() < PREFIX) {
                shorter.add(keyword);
            } else {
                int slot = slot(keyword.charAt(0), keyword.charAt(1), keyword.charAt(2));
                bySlot[slot] =
                        bySlot[slot] == null ? new String[1] : Arrays.copyOf(bySlot[slot], bySlot[slot].length + 1);
                bySlot[slot][bySlot[slot].length - 1] = keyword;
            }
        }
    }

    private static int slot(char first, char second, char third) {
        return (first * 1367 + second * 37 + third) & (SLOTS - 1);
    }

    Rule.Haystack scan(String text) {
        Map<String, BitSet> offsets = new HashMap<>();
        char first = 0;
        char second = 0;
        for (int at = 0; at < text.length(); at++) {
            char third = Character.toLowerCase(text.charAt(at));
            String[] candidates = bySlot[slot(first, second, third)];
            for (int index = 0; candidates != null && index < candidates.length; index++) {
                if (text.regionMatches(true, at + 1 - PREFIX, candidates[index], 0, candidates[index].length())) {
                    offsets.computeIfAbsent(candidates[index], keyword -> new BitSet())
                            .set(at + 1 - PREFIX);
                }
            }
            first = second;
            second = third;
        }
        for (String keyword : shorter) {
            for (int at = text.indexOf(keyword); at >= 0; at = text.indexOf(keyword, at + 1)) {
                offsets.computeIfAbsent(keyword, key -> new BitSet()).set(at);
            }
        }
        return new Rule.Haystack(text, offsets);
    }
}
