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

/** Chooses the sentences of a long text that match a query, along with nearby ones that may explain them. */
final class SentenceSelector {
    /** The share of a sentence's weight given to the next and the previous one. A reason usually follows its topic. */
    private static final double FORWARD = 0.65;

    private static final double BACKWARD = 0.3;

    /** The minimum weight of the first sentence, which is often the conclusion. The best sentence weighs 1. */
    private static final double OPENING = 0.5;

    private static final double REASON_BONUS = 0.25;
    /** A text up to this factor over the limit is shown whole, since a cut saves little and may lose the answer. */
    private static final double SLACK = 1.3;

    private static final int MAX_FRAGMENTS = 4;

    /** In a huge text, only this much on either side of the best passage is considered. */
    private static final int REACH = 16_000;

    private SentenceSelector() {}

    /** Returns sorted spans whose total length is about {@code length}. */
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
                    && (adjoins || (left > length / 4 && runs(chosen, sentences).size() < MAX_FRAGMENTS))) {
                chosen.set(index);
                left -= cost;
            } else if (chosen.isEmpty()) {
                return List.of(best);
            }
        }
        return runs(chosen, sentences);
    }

    private static double[] spread(String text, List<Span> sentences, double[] own) {
        double max = Arrays.stream(own).max().orElse(0);
        // Squared, so that one sentence with several of the words counts for more than several with one each.
        double[] weights = Arrays.stream(own)
                .map(weight -> max == 0 ? 0 : weight * weight / (max * max))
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
            if (weights[i] > REASON_BONUS / 4
                    && DecisionWords.count(text.substring(sentence.start(), sentence.end())) > 0) {
                weights[i] += REASON_BONUS;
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
