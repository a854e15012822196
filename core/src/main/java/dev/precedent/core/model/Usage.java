package dev.precedent.core.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The token usage of one model response.
 *
 * @param key equal for all copies of a response; the last value in a source counts
 * @param turn the line of the prompt that began its turn
 * @param cost in US dollars, where the agent recorded it
 * @param context the tokens in the session's context window after it; 0 for a total, a subagent or a side request
 * @param contextLimit the size of that window, where the agent recorded it; or 0
 */
public record Usage(
        long key,
        Ref ref,
        long turn,
        @Nullable Instant time,
        @Nullable String model,
        Tokens tokens,
        @Nullable Double cost,
        long context,
        long contextLimit,
        Basis basis,
        Billing billing) {

    /** How reliable the figures are. The index stores the ordinals. */
    public enum Basis implements Labelled {
        WHOLE,
        /** More was used than the agent recorded. */
        PARTIAL,
        /** Reported by a tool for a subagent, whose own session counts instead if the store has it. */
        DELEGATED
    }
}
