package dev.precedent.core.feature.search;

import dev.precedent.core.text.Fingerprint;
import dev.precedent.core.text.Sentences;
import dev.precedent.core.text.Span;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An entry's text, prepared for near-duplicate detection by word pairs and key sentences. */
final class ComparableText {
    /** Longer texts are too slow to compare, and never count as near duplicates. */
    private static final int MAX_LENGTH = 100_000;

    private static final double NEARLY_SAME = 0.7;
    private static final double QUOTED = 0.85;

    /** Shorter texts may be equal by chance. */
    private static final int MIN_QUOTE = 5;

    private static final int MIN_WRAPPER = 15;

    /** Sentences after a match that are also compared, since a value or reason often follows its topic. */
    private static final int FOLLOWING = 2;

    private static final int MAX_KEY_SENTENCES = 8;
    private static final Pattern LINE_NUMBER = Pattern.compile(" *\\d+(?:[\\t→|]|[:-](?!\\d))");

    /** An argument name or tag around quoted text. */
    private static final Pattern WRAPPER = Pattern.compile("^\\w+: |</?\\w+>");

    private final String text;
    private final Highlighter highlighter;
    private final int[] pairs;
    private @Nullable String words;
    private final Map<Integer, List<String>> keySentences = new HashMap<>();

    ComparableText(String text, Highlighter highlighter) {
        this.text = text;
        this.highlighter = highlighter;
        pairs = text.length() > MAX_LENGTH ? new int[0] : Fingerprint.pairs(text);
    }

    boolean isNearDuplicateOf(ComparableText other) {
        return pairs.length > 0
                && sharedPairs(other) >= NEARLY_SAME * Math.max(pairs.length, other.pairs.length)
                // This text is compared with many, so its own key sentences are likely to be known.
                && other.hasKeySentencesOf(this, FOLLOWING)
                && hasKeySentencesOf(other, FOLLOWING);
    }

    /** Whether this text quotes the other, and adds text that matches the query no better. */
    boolean quotes(ComparableText other) {
        // A text's first pair depends on what precedes it, so it is not counted.
        return other.pairs.length >= MIN_QUOTE
                && sharedPairs(other) >= QUOTED * (other.pairs.length - 1)
                && text.length() > other.text.length() + MIN_WRAPPER
                && hasKeySentencesOf(other, 0)
                && other.hasKeySentencesOf(this, 0);
    }

    private int sharedPairs(ComparableText other) {
        int shared = 0;
        int at = 0;
        for (int pair : pairs) {
            while (at < other.pairs.length && other.pairs[at] < pair) {
                at++;
            }
            shared += at < other.pairs.length && other.pairs[at] == pair ? 1 : 0;
        }
        return shared;
    }

    private boolean hasKeySentencesOf(ComparableText other, int following) {
        return words().equals(other.words())
                || other.keySentences.computeIfAbsent(following, other::findKeySentences).stream()
                        .allMatch(words()::contains);
    }

    private String words() {
        if (words == null) {
            words = wordsOf(text);
        }
        return words;
    }

    /** The sentences with the highest match weight, each with the {@code following} sentences. */
    private List<String> findKeySentences(int following) {
        List<Span> sentences = Sentences.of(text, new Span(0, text.length()));
        double[] weights = highlighter.weights(sentences, highlighter.matches(text));
        double max = Arrays.stream(weights).max().orElse(0);
        return IntStream.range(0, weights.length)
                .filter(index -> weights[index] > max - 1e-9)
                .limit(MAX_KEY_SENTENCES)
                .boxed()
                .flatMap(index -> sentences.subList(index, Math.min(index + 1 + following, sentences.size())).stream())
                .map(sentence -> wordsOf(WRAPPER.matcher(text.substring(sentence.start(), sentence.end()))
                        .replaceAll("")))
                .toList();
    }

    /** The words with a space on each side, without the line numbers that tools print. */
    private static String wordsOf(String text) {
        StringBuilder words = new StringBuilder(" ");
        Matcher number = LINE_NUMBER.matcher(text);
        for (int at = 0; at <= text.length(); ) {
            if ((at == 0 || text.charAt(at - 1) == '\n')
                    && number.region(at, text.length()).lookingAt()) {
                at = number.end();
            }
            int next = at < text.length() ? text.codePointAt(at) : ' ';
            if (Character.isLetterOrDigit(next)) {
                words.appendCodePoint(next);
            } else if (words.charAt(words.length() - 1) != ' ') {
                words.append(' ');
            }
            at += Character.charCount(next);
        }
        return words.toString();
    }
}
