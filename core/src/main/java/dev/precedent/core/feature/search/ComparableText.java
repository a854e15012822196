package dev.precedent.core.feature.search;

import dev.precedent.core.text.Fingerprint;
import dev.precedent.core.text.Sentences;
import dev.precedent.core.text.Span;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An entry's text, prepared for comparison with others that may repeat it. */
final class ComparableText {
    /** Longer texts are never called nearly the same, since comparing them would take too long. */
    private static final int LONGEST = 100_000;

    private static final double NEARLY_SAME = 0.7;
    private static final double QUOTED = 0.85;

    /** Fewer words may be the same by chance. */
    private static final int SHORTEST_QUOTE = 5;

    private static final int SHORTEST_WRAPPER = 15;

    /** So many sentences after one that matches are compared too, since a value or a reason follows its topic. */
    private static final int FOLLOWING = 2;

    private static final int MOST_KEY_SENTENCES = 8;
    private static final Pattern LINE_NUMBER = Pattern.compile("(?m)^ *\\d+(?:[\\t→|]|[:-](?!\\d))");
    private static final Pattern NO_WORD = Pattern.compile("[^\\p{L}\\p{N}]+");

    /** What stands before a text that is wrapped: an argument's name, or a tag. */
    private static final Pattern WRAPPER = Pattern.compile("^\\w+: |</?\\w+>");

    private final String text;
    private final Highlighter highlighter;
    private final int[] pairs;
    private @Nullable String words;
    private final Map<Integer, List<String>> keySentences = new HashMap<>();

    ComparableText(String text, Highlighter highlighter) {
        this.text = text;
        this.highlighter = highlighter;
        pairs = text.length() > LONGEST ? new int[0] : Fingerprint.pairs(text);
    }

    boolean isNearlyTheSameAs(ComparableText other) {
        return pairs.length > 0
                && sharedPairs(other) >= NEARLY_SAME * Math.max(pairs.length, other.pairs.length)
                && hasKeySentencesOf(other, FOLLOWING)
                && other.hasKeySentencesOf(this, FOLLOWING);
    }

    /** Whether it holds the other text amid words of its own, which say nothing more to the point. */
    boolean quotes(ComparableText other) {
        // The first pair of a text is with what stands before it.
        return other.pairs.length >= SHORTEST_QUOTE
                && sharedPairs(other) >= QUOTED * (other.pairs.length - 1)
                && text.length() > other.text.length() + SHORTEST_WRAPPER
                && hasKeySentencesOf(other, 0)
                && other.hasKeySentencesOf(this, 0);
    }

    private long sharedPairs(ComparableText other) {
        return Arrays.stream(pairs)
                .filter(pair -> Arrays.binarySearch(other.pairs, pair) >= 0)
                .count();
    }

    private boolean hasKeySentencesOf(ComparableText other, int following) {
        if (words == null) {
            words = wordsOf(text);
        }
        return other.keySentences.computeIfAbsent(following, other::findKeySentences).stream()
                .allMatch(words::contains);
    }

    /** Those that hold most of the query, each with so many of the sentences after it. */
    private List<String> findKeySentences(int following) {
        List<Span> sentences = Sentences.of(text, new Span(0, text.length()));
        double[] weights = highlighter.weights(sentences, highlighter.matches(text));
        double most = Arrays.stream(weights).max().orElse(0);
        return IntStream.range(0, weights.length)
                .filter(index -> weights[index] > most - 1e-9)
                .limit(MOST_KEY_SENTENCES)
                .boxed()
                .flatMap(index -> sentences.subList(index, Math.min(index + 1 + following, sentences.size())).stream())
                .map(sentence -> wordsOf(WRAPPER.matcher(text.substring(sentence.start(), sentence.end()))
                        .replaceAll("")))
                .toList();
    }

    /** Each between spaces, without the line numbers that tools print before a file's lines. */
    private static String wordsOf(String text) {
        return NO_WORD.matcher(" " + LINE_NUMBER.matcher(text).replaceAll("") + " ")
                .replaceAll(" ");
    }
}
