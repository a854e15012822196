package dev.precedent.core.feature.search;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.TextBoundaries;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.redact.Redactor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.lucene.queries.spans.SpanQuery;

/** Finds the matches of a query that lie outside secrets, and chooses the passage to show. Not thread-safe. */
final class Highlighter {
    private static final int CHECKED_AT_ONCE = 16_384;
    private static final int MOST_FRAGMENTS = 3;
    private static final int FURTHER_FRAGMENT = 70;

    /**
     * Something that was asked for, with its importance for the choice of a passage.
     *
     * @param word how an answer names it; empty if it is no word that a reader would recognise
     */
    record Target(SpanQuery query, double weight, String word) {}

    record Match(Span span, int target) {}

    private final List<Target> targets;
    private final Redactor redactor;
    private final MatchFinder finder;

    Highlighter(List<Target> targets, Redactor redactor) {
        this.targets = targets;
        this.redactor = redactor;
        finder = new MatchFinder(targets.stream().map(Target::query).toList());
    }

    /** Those that touch no secret, in the order of their starts. */
    List<Match> matches(String text) {
        return withoutMasked(text, matchesEvenIfMasked(text));
    }

    List<Match> withoutMasked(String text, List<Match> matches) {
        if (matches.isEmpty()) {
            return matches;
        }
        NavigableMap<Integer, Integer> masks = new TreeMap<>();
        int checked = 0;
        for (Match match : matches) {
            if (match.span().end() > checked) {
                int lineEnd = text.indexOf('\n', match.span().end());
                checked = Math.min(
                        lineEnd < 0 ? text.length() : lineEnd, match.span().end() + CHECKED_AT_ONCE);
                redactor.masks(text, new Span(match.span().start(), checked))
                        .forEach(mask -> masks.merge(mask.start(), mask.end(), Math::max));
            }
        }
        return matches.stream()
                .filter(match -> {
                    Map.Entry<Integer, Integer> before =
                            masks.lowerEntry(match.span().end());
                    return before == null || before.getValue() <= match.span().start();
                })
                .toList();
    }

    List<Match> matchesEvenIfMasked(String text) {
        return finder.find(text);
    }

    boolean holdsAll(List<Match> matches) {
        return matches.stream().map(Match::target).distinct().count() == targets.size();
    }

    /** The words that have no match. */
    List<String> lacking(List<Match> matches) {
        Set<Integer> held = matches.stream().map(Match::target).collect(toSet());
        return IntStream.range(0, targets.size())
                .filter(target -> !held.contains(target))
                .mapToObj(target -> targets.get(target).word())
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
    }

    /** For each of some stretches, which are in order and apart, the weight of the different targets that start in it. */
    double[] weights(List<Span> stretches, List<Match> matches) {
        double[] weights = new double[stretches.size()];
        BitSet seen = new BitSet();
        int stretch = 0;
        for (Match match : matches) {
            for (;
                    stretch < weights.length
                            && stretches.get(stretch).end() <= match.span().start();
                    stretch++) {
                seen.clear();
            }
            if (stretch < weights.length && !seen.get(match.target())) {
                seen.set(match.target());
                weights[stretch] += targets.get(match.target()).weight();
            }
        }
        return weights;
    }

    /** The matches as stretches to mark, with neighbours joined. */
    static List<Span> marks(String text, List<Match> matches) {
        List<Span> marks = new ArrayList<>();
        for (Match match : matches) {
            Span span = match.span();
            Span last = marks.isEmpty() ? null : marks.getLast();
            if (last != null
                    && (span.start() <= last.end()
                            || (span.start() == last.end() + 1 && " -_".indexOf(text.charAt(last.end())) >= 0))) {
                marks.set(marks.size() - 1, new Span(last.start(), Math.max(last.end(), span.end())));
            } else {
                marks.add(span);
            }
        }
        return marks;
    }

    /**
     * The stretch that holds most of what was asked for.
     *
     * @param showAll whether to add short stretches for the targets that it lacks
     */
    List<Span> passage(String text, List<Match> matches, int length, boolean showAll) {
        if (matches.isEmpty() || text.length() <= length) {
            return List.of(TextBoundaries.from(text, 0, length));
        }
        List<Span> stretches = new ArrayList<>();
        List<Match> unseen = new ArrayList<>(matches);
        while (!unseen.isEmpty() && stretches.size() < (showAll ? MOST_FRAGMENTS : 1)) {
            int room = stretches.isEmpty() ? length : FURTHER_FRAGMENT;
            Span stretch = TextBoundaries.around(text, densest(unseen, room * 4 / 5), room);
            Set<Integer> shown = unseen.stream()
                    .filter(match -> match.span().start() >= stretch.start()
                            && match.span().start() < stretch.end())
                    .map(Match::target)
                    .collect(toSet());
            unseen.removeIf(match -> shown.contains(match.target()));
            stretches.add(stretch);
        }
        return joined(stretches);
    }

    /** In order, with those that overlap or nearly touch made one. */
    static List<Span> joined(List<Span> unordered) {
        List<Span> stretches = new ArrayList<>(unordered);
        stretches.sort(comparingInt(Span::start));
        List<Span> apart = new ArrayList<>();
        for (Span stretch : stretches) {
            boolean touches =
                    !apart.isEmpty() && stretch.start() <= apart.getLast().end() + Excerpt.BETWEEN_FRAGMENTS.length();
            Span before = touches ? apart.removeLast() : stretch;
            apart.add(new Span(before.start(), Math.max(before.end(), stretch.end())));
        }
        return apart;
    }

    private Span densest(List<Match> matches, int length) {
        Span best = matches.getFirst().span();
        double bestWeight = -1;
        BitSet seen = new BitSet();
        for (int first = 0; first < matches.size(); first++) {
            Span opening = matches.get(first).span();
            int end = opening.end();
            double weight = 0;
            seen.clear();
            for (int i = first;
                    i < matches.size() && (i == first || matches.get(i).span().end() - opening.start() <= length);
                    i++) {
                Match match = matches.get(i);
                if (!seen.get(match.target())) {
                    seen.set(match.target());
                    weight += targets.get(match.target()).weight();
                    end = Math.max(end, match.span().end());
                }
            }
            // Of stretches with the same words, one where they stand close together says more.
            weight *= 1 - 0.05 * (end - opening.start()) / Math.max(length, end - opening.start());
            if (weight > bestWeight) {
                bestWeight = weight;
                best = new Span(opening.start(), Math.min(end, opening.start() + 4 * length));
            }
        }
        return best;
    }
}
