package dev.precedent.core.feature.digest;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.Importance;
import dev.precedent.core.model.Ref;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A session in a bounded size.
 *
 * @param requests the last few, the latest first
 * @param outcome the last reply
 * @param unanswered whether the latest request came after it
 * @param conversation all prompts and replies, with a line for each call; empty unless it was asked for
 */
public record Digest(
        SessionSummary session,
        Importance importance,
        @Nullable Point goal,
        List<Point> requests,
        @Nullable Point outcome,
        boolean unanswered,
        Some<Point> changed,
        Some<Point> read,
        Some<Point> commands,
        Some<Failure> failures,
        Some<Point> summaries,
        List<Point> conversation) {
    /**
     * A piece of recorded text.
     *
     * @param label who said it, or how a call ended
     */
    public record Point(Ref ref, @Nullable Instant time, String label, String text, boolean truncated) {}

    /**
     * A call that failed.
     *
     * @param error the line of its output that says most
     * @param fixedAt where the same thing later succeeded
     */
    public record Failure(
            Point call, String error, @Nullable Ref fixedAt) {}

    /** The most telling of a list, and its length. */
    public record Some<T>(List<T> shown, int total) {}
}
