package dev.precedent.core.feature.read;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.PrecedentException;
import org.jspecify.annotations.Nullable;

/**
 * What to wait for.
 *
 * @param pattern what an entry must match, as in {@code grep}
 * @param count how many entries
 */
public record WaitRequest(
        String session, Filters filters, @Nullable String pattern, int count) {
    public WaitRequest {
        if (count < 1) {
            throw PrecedentException.usage("--count must be 1 or more.");
        }
    }
}
