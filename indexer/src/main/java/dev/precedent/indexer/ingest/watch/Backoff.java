package dev.precedent.indexer.ingest.watch;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Schedules retries with exponential backoff, from one second up to five minutes. */
final class Backoff {
    private static final Duration INITIAL_DELAY = Duration.ofSeconds(1);
    private static final Duration MAX_DELAY = Duration.ofMinutes(5);

    private record Retry(Duration delay, Instant time) {}

    private final Map<String, Retry> retries = new HashMap<>();

    /** Returns whether this is the first failure in a row. */
    boolean recordFailure(String key, Instant now) {
        Retry previous = retries.get(key);
        Duration delay = previous == null
                ? INITIAL_DELAY
                : Collections.min(List.of(previous.delay().multipliedBy(2), MAX_DELAY));
        retries.put(key, new Retry(delay, now.plus(delay)));
        return previous == null;
    }

    Set<String> waiting(Instant now) {
        return retries.entrySet().stream()
                .filter(retry -> retry.getValue().time().isAfter(now))
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    /** Resets every key that is no longer failing. */
    void retainOnly(Predicate<String> stillFailing) {
        retries.keySet().removeIf(stillFailing.negate());
    }
}
