package dev.precedent.core.feature.search.query;

import dev.precedent.core.index.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Git shortens a hash to any length from seven digits, so the one that is typed is seldom the one that was recorded. */
final class CommitHashes {
    private static final int SHORTEST = 7;
    private static final int MOST_LONGER = 32;
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{7,40}");

    private CommitHashes() {}

    /** An English word such as "defaced" has no digit. */
    static boolean mayBeOne(String word) {
        return HASH.matcher(word).matches() && word.chars().anyMatch(Character::isDigit);
    }

    /** The same hash at its other lengths. A number is never taken for a longer or shorter number. */
    static List<String> otherLengths(String hash, Vocabulary vocabulary) {
        List<String> others = new ArrayList<>();
        for (int length = SHORTEST; length < hash.length(); length++) {
            others.add(hash.substring(0, length));
        }
        for (String field : Schema.TEXTS) {
            vocabulary.startingWith(field, hash, MOST_LONGER).stream()
                    .filter(HASH.asMatchPredicate())
                    .forEach(others::add);
        }
        return others.stream()
                .filter(other -> hasLetter(hash) || hasLetter(other))
                .toList();
    }

    private static boolean hasLetter(String digits) {
        return digits.chars().anyMatch(Character::isLetter);
    }
}
