package dev.precedent.indexer.team.cluster;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Converts times to and from the milliseconds that documents hold. An unknown time is null in both. */
public final class EpochMillis {
    private EpochMillis() {}

    public static @Nullable Long of(@Nullable Instant time) {
        return time == null ? null : time.toEpochMilli();
    }

    public static @Nullable Instant toInstant(@Nullable Long millis) {
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }
}
