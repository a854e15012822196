package dev.precedent.core.feature.search;

import static java.util.Comparator.comparingDouble;

import dev.precedent.core.feature.excerpt.TextBoundaries;
import dev.precedent.core.text.DecisionWords;
import dev.precedent.core.text.Sentences;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the sentences of a long text that answer a query: those with its words, and those that explain them. */
final class SentenceSelector {
    /** How much of a sentence's weight passes to the one after it, and to the one before. A reason follows its topic. */
    private static final double FORWARD = 0.65;

    private static final double BACKWARD = 0.3;

    /** The first sentence of a message often is its conclusion. This is a share of the best sentence's weight. */
    private static final double OPENING = 0.5;

    private static final double REASON = 0.25;
    /** A text that is only so much too long is shown whole, since the little that a cut saves may be the answer. */
    private static final double SLACK = 1.3;

    private static final int MOST_FRAGMENTS = 4;

    /** In a huge text, only this much on either side of the best passage is considered. */
    private static final int REACH = 16_000;

    private SentenceSelector() {}

    /** Stretches of about {@code length} in all, in order. */
    static List<Span> select(String text, Highlighter highlighter, List<Highlighter.Match> matches, int length) {
        if (text.length() <= length * SLACK) {
            return List.of(new Span(0, text.length()));
        }
        if (matches.isEmpty()) {
            return List.of(TextBoundaries.from(text, 0, length));
        }
        Span best = highlighter.passage(text, matches, length, false).getFirst();
        Span within =
                new Span(Unicode.boundary(text, best.start() - REACH), Unicode.boundary(text, best.end() + REACH));
        List<Span> sentences = Sentences.of(text, within);
        double[] weights = spread(
                text,
                sentences,
                highlighter.weights(
                        sentences,
                        matches.stream()
                                .filter(match -> match.span().start() >= within.start())
                                .toList()));
        BitSet chosen = new BitSet();
        int left = length;
        for (int index : IntStream.range(0, weights.length)
                .boxed()
                .sorted(comparingDouble(i -> -weights[i]))
                .toList()) {
            int cost = sentences.get(index).length() + 1;
            boolean adjoins = chosen.get(index + 1) || (index > 0 && chosen.get(index - 1));
            if (cost <= left
                    && (adjoins || (left > length / 4 && runs(chosen, sentences).size() < MOST_FRAGMENTS))) {
                chosen.set(index);
                left -= cost;
            } else if (chosen.isEmpty()) {
                return List.of(best);
            }
        }
        return runs(chosen, sentences);
    }

    private static double[] spread(String text, List<Span> sentences, double[] own) {
        double most = Arrays.stream(own).max().orElse(0);
        // Squared, so that one sentence with several of the words counts for more than several with one each.
        double[] weights = Arrays.stream(own)
                .map(weight -> most == 0 ? 0 : weight * weight / (most * most))
                .toArray();
        for (int i = 1; i < weights.length; i++) {
            weights[i] = Math.max(weights[i], FORWARD * weights[i - 1]);
        }
        for (int i = weights.length - 2; i >= 0; i--) {
            weights[i] = Math.max(weights[i], BACKWARD * weights[i + 1]);
        }
        for (int i = 0; i < weights.length; i++) {
            Span sentence = sentences.get(i);
            weights[i] = Math.max(weights[i], sentence.start() == 0 ? OPENING : 0);
            if (weights[i] > REASON / 4 && DecisionWords.count(text.substring(sentence.start(), sentence.end())) > 0) {
                weights[i] += REASON;
            }
        }
        return weights;
    }

    private static List<Span> runs(BitSet chosen, List<Span> sentences) {
        List<Span> runs = new ArrayList<>();
        for (int first = chosen.nextSetBit(0); first >= 0; first = chosen.nextSetBit(chosen.nextClearBit(first))) {
            runs.add(new Span(
                    sentences.get(first).start(),
                    sentences.get(chosen.nextClearBit(first) - 1).end()));
        }
        return runs;
    }
}
