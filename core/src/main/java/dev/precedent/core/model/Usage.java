package dev.precedent.core.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of one model response.
 *
 * @param key equal for the same response, wherever it is repeated; the last value in a source counts
 * @param turn the line of the prompt that began its exchange
 * @param cost in US dollars, where the agent recorded it
 * @param context how full the session's own context window was after it; 0 for a total, or a subagent's or side request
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
        Basis basis) {

    /** How far the figures can be relied on. The order is stored in the index. */
    public enum Basis implements Labelled {
        WHOLE,
        /** More was used than the agent recorded. */
        PARTIAL,
        /** A tool reports them for a subagent, whose own session counts instead if the store has it. */
        DELEGATED
    }
}
