package dev.precedent.core.feature.recall;

import static java.util.Comparator.comparingInt;

import dev.precedent.core.feature.excerpt.ErrorLocator;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The words of the line that names an error, without those that differ from run to run: folders, line numbers, times and ids.
 * Two failures are the same if one's output has a line with the other's signature.
 */
record ErrorSignature(List<String> words) {
    private static final Pattern VARYING = Pattern.compile(
            "(?:[A-Za-z]:)?[\\w.~@-]*[/\\\\]|\\b[0-9a-f]{7,}\\b|(?<!\\p{L})\\d+(?:[.:]\\d+)*(?:m?s\\b)?");
    private static final Pattern SEPARATOR = Pattern.compile("[^\\p{L}\\p{N}_]+");

    /** Words that any failure may have. */
    private static final Set<String> GENERIC = Set.of("""
        error errors err fail failed failure failures failing fatal exit exited code status command test tests passed \
        found not no with in of the a an to at is and on for build process run assertionerror assert expected""".split(" ", -1));

    private static final int MIN_SPECIFIC_WORDS = 3;
    private static final int MAX_LINE = 400;

    /** Empty if no line says more than that something failed. */
    static Optional<ErrorSignature> of(String output) {
        return ErrorLocator.causes(output).stream()
                .map(ErrorSignature::ofLine)
                .filter(signature -> signature.specificWords().size() >= MIN_SPECIFIC_WORDS)
                .findFirst();
    }

    private static ErrorSignature ofLine(String line) {
        String stable = VARYING.matcher(line.substring(0, Math.min(line.length(), MAX_LINE)))
                .replaceAll(" ")
                .toLowerCase(Locale.ROOT);
        return new ErrorSignature(
                SEPARATOR.splitAsStream(stable).filter(word -> !word.isEmpty()).toList());
    }

    List<String> specificWords() {
        return words.stream().filter(word -> !GENERIC.contains(word)).distinct().toList();
    }

    boolean occursIn(String output) {
        String longest = Collections.max(words, comparingInt(String::length));
        return output.lines()
                .filter(line -> line.toLowerCase(Locale.ROOT).contains(longest))
                .map(ErrorSignature::ofLine)
                .anyMatch(line -> Collections.indexOfSubList(line.words, words) >= 0);
    }
}
