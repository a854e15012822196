package dev.precedent.core.insight;

import dev.precedent.core.evidence.SessionSummary;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sessions in the order asked for.
 *
 * @param total how many there are before the limit, without the folded ones
 * @param skipped how many the earlier pages hold
 */
public record SessionList(
        List<Item> sessions, int total, int skipped, Map<SessionKind, Integer> folded, boolean timedOut) {
    /** Goes on after the first so many of this page, if any follow. */
    public Optional<SourceKey> after(int count) {
        return count > 0 && skipped + count < total
                ? Optional.of(sessions.get(count - 1).summary().key())
                : Optional.empty();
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
