package dev.precedent.core.feature.usage;

import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Tokens;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tokens and cost, in all and by group.
 *
 * @param partialSessions how many of the sessions have only some of their tokens recorded, or none
 * @param groups days and turns in order of time, and the others largest first
 * @param lifetime by agent and model, what agents have counted themselves; it overlaps with the rest, and is not in the total
 */
public record UsageReport(
        Grouping by,
        UsageTotal total,
        int sessions,
        int partialSessions,
        List<Group> groups,
        Map<String, Map<String, Tokens>> lifetime,
        boolean timedOut) {
    public enum Grouping implements Labelled {
        AGENT,
        MODEL,
        PROJECT,
        DAY,
        SESSION,
        TURN
    }

    /**
     * One row.
     *
     * @param name for a session its key, and for a turn the ref of its prompt
     * @param detail for a session its title, and for a turn its model
     * @param started the time of its first response
     */
    public record Group(
            String name, @Nullable String detail, @Nullable Instant started, UsageTotal sum) {}

    /** Whether each group lies in one context window, so that its final size and its limit mean something. */
    public boolean hasWindows() {
        return by == Grouping.SESSION || by == Grouping.TURN;
    }
}
