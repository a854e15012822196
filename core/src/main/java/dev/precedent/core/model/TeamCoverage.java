package dev.precedent.core.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says whose published history a query could see.
 *
 * @param publishers the latest to publish, at most {@link #MAX_PUBLISHERS} out of {@code publisherCount}
 */
public record TeamCoverage(int publisherCount, List<Publisher> publishers) {
    private static final int MAX_PUBLISHERS = 20;

    public static TeamCoverage of(List<Publisher> all) {
        return new TeamCoverage(all.size(), all.stream().limit(MAX_PUBLISHERS).toList());
    }

    /**
     * One member's machine.
     *
     * @param until all that it shared before this time has been published; null if it has never got that far
     */
    public record Publisher(
            String owner, String machine, @Nullable Instant until) {}
}
