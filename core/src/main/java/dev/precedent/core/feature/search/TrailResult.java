package dev.precedent.core.feature.search;

import static java.util.Comparator.comparingDouble;

import java.util.List;
import java.util.Map;

/**
 * A topic through time.
 *
 * @param steps oldest first, one for each exchange
 * @param total how many exchanges mention the topic; a lower bound unless {@code totalExact}
 * @param own how many matches in the calling session's recent turns were left out
 */
public record TrailResult(
        SearchResult.Match match,
        Map<String, List<String>> missingWords,
        List<Hit> steps,
        int total,
        boolean totalExact,
        int own,
        boolean timedOut,
        List<String> notes) {

    /** So many steps: the first, the latest, and of the others the weightiest. */
    public TrailResult shortenedTo(int count) {
        if (steps.size() <= count) {
            return this;
        }
        List<Hit> between = steps.subList(1, steps.size() - 1).stream()
                .sorted(comparingDouble(step -> -step.score()))
                .limit(Math.max(0, count - 2))
                .toList();
        List<Hit> kept = steps.stream()
                .filter(step -> between.contains(step)
                        || step.equals(steps.getLast())
                        || (count > 1 && step.equals(steps.getFirst())))
                .toList();
        return new TrailResult(match, missingWords, kept, total, totalExact, own, timedOut, notes);
    }
}
