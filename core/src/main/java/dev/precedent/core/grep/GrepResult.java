package dev.precedent.core.grep;

import dev.precedent.core.evidence.Excerpt;
import dev.precedent.core.evidence.SessionSummary;
import dev.precedent.core.model.Ref;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a pattern matched: newest session first, and in order within each.
 *
 * @param limited whether the limit cut the list
 */
public record GrepResult(List<Match> matches, List<SessionCount> sessions, boolean limited, boolean timedOut) {
    /**
     * An entry or a record that matches. Each fragment is a matching line with its context.
     *
     * @param bookkeeping whether it is an original record that holds no entry, so that its role means nothing
     */
    public record Match(Excerpt excerpt, boolean bookkeeping) {}

    /** A session's matches, with the times of the first and the last. */
    public record SessionCount(
            SessionSummary session,
            int count,
            @Nullable Instant first,
            @Nullable Instant last,
            Ref example) {}
}
