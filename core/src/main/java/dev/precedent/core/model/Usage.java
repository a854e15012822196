package dev.precedent.core.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of one model response.
 *
 * @param key equal for the same response, wherever it is repeated; the last value in a source counts
 */
public record Usage(
        long key, Ref ref, @Nullable Instant time, @Nullable String model, Tokens tokens) {}
