package dev.precedent.core.text.redact;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Finds all rules' keywords in one pass, ignoring case. */
final class KeywordScanner {
    private static final int SLOTS = 1 << 12;

    /** Keywords are hashed by a prefix of this length. */
    private static final int PREFIX = 3;

    private final String[][] bySlot = new String[SLOTS][];
    /** Maps each spelling of a keyword that is shorter than the prefix to that keyword. */
    private final Map<String, String> shorter = new HashMap<>();

    /** @param keywords in lower case; those under three characters may have at most one letter */
    KeywordScanner(Set<String> keywords) {
        for (String keyword : keywords) {
            if (keyword.length() < PREFIX) {
                shorter.put(keyword, keyword);
                shorter.put(keyword.toUpperCase(Locale.ROOT), keyword);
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
        shorter.forEach((spelling, keyword) -> {
            for (int at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + 1)) {
                offsets.computeIfAbsent(keyword, key -> new BitSet()).set(at);
            }
        });
        return new Rule.Haystack(text, offsets);
    }
}
