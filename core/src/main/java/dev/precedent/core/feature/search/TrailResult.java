package dev.precedent.core.feature.search;

import static java.util.Comparator.comparingDouble;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.core.request.Result;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The exchanges about a topic, oldest first.
 *
 * @param suggestions the words that occur nowhere, each with near spellings that do
 * @param steps one for each exchange
 * @param total how many exchanges mention the topic; a lower bound unless {@code totalExact}
 * @param own how many matches in the calling session's recent turns were left out
 */
public record TrailResult(
        SearchResult.Match match,
        @JsonIgnore Map<String, List<String>> suggestions,
        @JsonIgnoreProperties({"copy_count", "context"}) List<Hit> steps,
        int total,
        boolean totalExact,
        @JsonIgnore int own,
        boolean timedOut,
        List<String> notes)
        implements Result {

    /** Keeps the first step, the latest, and the best-scored of the others. */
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
        return new TrailResult(match, suggestions, kept, total, totalExact, own, timedOut, notes);
    }

    @Override
    public boolean found() {
        return !steps.isEmpty();
    }

    @JsonProperty
    Set<String> missingWords() {
        return suggestions.keySet();
    }

    @JsonProperty
    Map<String, Integer> hidden() {
        return Map.of("own", own);
    }
}
