package dev.precedent.core.insight;

import dev.precedent.core.evidence.SessionSummary;
import dev.precedent.core.model.SessionKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sessions in the order asked for.
 *
 * @param total how many there are before the limit, without the folded ones
 */
public record SessionList(List<Item> sessions, int total, Map<SessionKind, Integer> folded, boolean timedOut) {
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
