package dev.precedent.core.feature.search.query;

import dev.precedent.core.index.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Matches a commit hash at any length, since Git abbreviates it to seven or more digits. */
final class CommitHashes {
    private static final int MIN_LENGTH = 7;
    private static final int MAX_EXTENSIONS = 32;
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{7,40}");

    private CommitHashes() {}

    /** A digit is required, to exclude words such as "defaced". */
    static boolean mayBeHash(String word) {
        return HASH.matcher(word).matches() && word.chars().anyMatch(Character::isDigit);
    }

    /** The hash's prefixes, and its extensions in the index. Two all-digit numbers never match each other. */
    static List<String> otherLengths(String hash, Vocabulary vocabulary) {
        List<String> others = new ArrayList<>();
        for (int length = MIN_LENGTH; length < hash.length(); length++) {
            others.add(hash.substring(0, length));
        }
        for (String field : Schema.TEXTS) {
            vocabulary.startingWith(field, hash, MAX_EXTENSIONS).stream()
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
