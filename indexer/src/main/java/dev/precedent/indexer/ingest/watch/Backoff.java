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

/** When to try again what keeps failing: after a second, then twice as long each time, up to five minutes. */
final class Backoff {
    private static final Duration FIRST = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofMinutes(5);

    private record Wait(Duration length, Instant until) {}

    private final Map<String, Wait> waits = new HashMap<>();

    /** Tells whether this is the first failure in a row. */
    boolean failed(String subject, Instant now) {
        Wait before = waits.get(subject);
        Duration length =
                before == null ? FIRST : Collections.min(List.of(before.length().multipliedBy(2), LONGEST));
        waits.put(subject, new Wait(length, now.plus(length)));
        return before == null;
    }

    Set<String> waiting(Instant now) {
        return waits.entrySet().stream()
                .filter(wait -> wait.getValue().until().isAfter(now))
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    /** Forgets the failures of all but these. */
    void keepOnly(Predicate<String> stillFailing) {
        waits.keySet().removeIf(stillFailing.negate());
    }
}
