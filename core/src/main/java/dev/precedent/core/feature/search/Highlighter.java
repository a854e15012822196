package dev.precedent.core.feature.search;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.TextBoundaries;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.redact.Redactor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.lucene.queries.spans.SpanQuery;

/** Finds the matches of a query that lie outside secrets, and chooses the passage to show. Not thread-safe. */
final class Highlighter {
    private static final int MASK_WINDOW = 16_384;
    private static final int MAX_FRAGMENTS = 3;
    private static final int EXTRA_FRAGMENT = 70;
    private static final int KEPT_TEXTS = 256;

    /**
     * One query term to highlight.
     *
     * @param weight its importance when choosing a passage
     * @param word its name in a list of missing words; empty if it should not be listed
     */
    record Target(SpanQuery query, double weight, String word) {}

    record Match(Span span, int target) {}

    private final List<Target> targets;
    private final Redactor redactor;
    private final MatchFinder finder;

    /** By identity, which costs no pass over the text. */
    private final IdentityHashMap<String, List<Match>> recent = new IdentityHashMap<>();

    Highlighter(List<Target> targets, Redactor redactor) {
        this.targets = targets;
        this.redactor = redactor;
        finder = new MatchFinder(targets.stream().map(Target::query).toList());
    }

    /** The matches that overlap no secret, sorted by start. */
    List<Match> matches(String text) {
        if (recent.size() == KEPT_TEXTS) {
            recent.clear();
        }
        return recent.computeIfAbsent(text, key -> withoutMasked(text, matchesEvenIfMasked(text)));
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
                        lineEnd < 0 ? text.length() : lineEnd, match.span().end() + MASK_WINDOW);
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

    boolean matchesAll(List<Match> matches) {
        return matches.stream().map(Match::target).distinct().count() == targets.size();
    }

    List<String> lacking(List<Match> matches) {
        Set<Integer> found = matches.stream().map(Match::target).collect(toSet());
        return IntStream.range(0, targets.size())
                .filter(target -> !found.contains(target))
                .mapToObj(target -> targets.get(target).word())
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
    }

    /** Sums the weights of the distinct targets that start in each span. The spans must be sorted and disjoint. */
    double[] weights(List<Span> spans, List<Match> matches) {
        double[] weights = new double[spans.size()];
        BitSet seen = new BitSet();
        int index = 0;
        for (Match match : matches) {
            for (;
                    index < weights.length
                            && spans.get(index).end() <= match.span().start();
                    index++) {
                seen.clear();
            }
            if (index < weights.length && !seen.get(match.target())) {
                seen.set(match.target());
                weights[index] += targets.get(match.target()).weight();
            }
        }
        return weights;
    }

    /** The spans to mark, with adjacent matches merged. */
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
     * Chooses the passage with the highest weight of distinct targets.
     *
     * @param showAll whether to add short fragments for the targets that it lacks
     */
    List<Span> passage(String text, List<Match> matches, int length, boolean showAll) {
        if (matches.isEmpty() || text.length() <= length) {
            return List.of(TextBoundaries.from(text, 0, length));
        }
        List<Span> spans = new ArrayList<>();
        List<Match> unseen = new ArrayList<>(matches);
        while (!unseen.isEmpty() && spans.size() < (showAll ? MAX_FRAGMENTS : 1)) {
            int room = spans.isEmpty() ? length : EXTRA_FRAGMENT;
            Span span = TextBoundaries.around(text, densest(unseen, room * 4 / 5), room);
            Set<Integer> shown = unseen.stream()
                    .filter(match ->
                            match.span().start() >= span.start() && match.span().start() < span.end())
                    .map(Match::target)
                    .collect(toSet());
            unseen.removeIf(match -> shown.contains(match.target()));
            spans.add(span);
        }
        return merged(spans);
    }

    /** Sorts spans, and merges those that overlap or nearly touch. */
    static List<Span> merged(List<Span> unordered) {
        List<Span> spans = new ArrayList<>(unordered);
        spans.sort(comparingInt(Span::start));
        List<Span> disjoint = new ArrayList<>();
        for (Span span : spans) {
            boolean touches = !disjoint.isEmpty()
                    && span.start() <= disjoint.getLast().end() + Excerpt.FRAGMENT_SEPARATOR.length();
            Span before = touches ? disjoint.removeLast() : span;
            disjoint.add(new Span(before.start(), Math.max(before.end(), span.end())));
        }
        return disjoint;
    }

    private Span densest(List<Match> matches, int length) {
        Span best = matches.getFirst().span();
        double bestWeight = -1;
        BitSet seen = new BitSet();
        for (int first = 0; first < matches.size(); first++) {
            Span firstSpan = matches.get(first).span();
            int end = firstSpan.end();
            double weight = 0;
            seen.clear();
            for (int i = first;
                    i < matches.size() && (i == first || matches.get(i).span().end() - firstSpan.start() <= length);
                    i++) {
                Match match = matches.get(i);
                if (!seen.get(match.target())) {
                    seen.set(match.target());
                    weight += targets.get(match.target()).weight();
                    end = Math.max(end, match.span().end());
                }
            }
            // Among spans with the same words, prefer the shortest.
            weight *= 1 - 0.05 * (end - firstSpan.start()) / Math.max(length, end - firstSpan.start());
            if (weight > bestWeight) {
                bestWeight = weight;
                best = new Span(firstSpan.start(), Math.min(end, firstSpan.start() + 4 * length));
            }
        }
        return best;
    }
}
