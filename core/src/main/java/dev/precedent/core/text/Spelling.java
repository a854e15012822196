package dev.precedent.core.text;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Suggests corrections for a misspelt name. */
public final class Spelling {
    private Spelling() {}

    /** Ranks names by edit distance to the whole name or its last path segment. One that contains the text comes first. */
    public static List<String> nearest(String typed, Collection<String> names, int max) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        Map<String, Integer> distances = new HashMap<>();
        for (String name : names) {
            String whole = name.toLowerCase(Locale.ROOT);
            distances.put(
                    name,
                    whole.contains(wanted)
                            ? 0
                            : Math.min(
                                    distance(wanted, whole),
                                    distance(wanted, whole.substring(whole.lastIndexOf('/') + 1))));
        }
        return distances.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .limit(max)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The Levenshtein distance, in UTF-16 units. */
    public static int distance(String from, String to) {
        int[] row = new int[to.length() + 1];
        Arrays.setAll(row, index -> index);
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int substituted = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(substituted, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
