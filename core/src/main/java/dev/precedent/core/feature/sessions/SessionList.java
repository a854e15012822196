package dev.precedent.core.feature.sessions;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.SessionKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sessions in the order asked for.
 *
 * @param cursors for each session, the cursor that goes on after it
 * @param total how many there are before the limit, without the folded ones
 * @param skipped how many the earlier pages hold
 */
public record SessionList(
        List<Item> sessions,
        List<SessionsCursor> cursors,
        int total,
        int skipped,
        Map<SessionKind, Integer> folded,
        boolean timedOut) {
    /** Goes on after the first so many of this page, if any follow. */
    public Optional<SessionsCursor> after(int count) {
        return count > 0 && skipped + count < total ? Optional.of(cursors.get(count - 1)) : Optional.empty();
    }

    /**
     * One session.
     *
     * @param resume the shell command that takes it up again, if its agent can
     * @param live null unless it is at work now
     */
    public record Item(
            SessionSummary summary,
            @Nullable String resume,
            long score,
            @Nullable Liveness live) {
        public Importance importance() {
            return Importance.of(score);
        }
    }
}
