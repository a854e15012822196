package dev.precedent.core.feature.browse;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.SessionList;
import dev.precedent.core.model.Ref;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A session with its relatives and its prompts.
 *
 * @param own false for a session from the team
 * @param prompts of a session with very many, evenly spaced ones
 * @param promptCount how many there are in all
 */
public record Outline(
        SessionList.Item session,
        boolean own,
        @Nullable SessionSummary parent,
        List<SessionSummary> children,
        List<Prompt> prompts,
        int promptCount) {
    /** The index is that of its step. */
    public record Prompt(int index, Ref ref, String text, boolean abandoned) {}
}
