package dev.precedent.core.feature.sessions;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.SessionKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A page of sessions, in the requested order.
 *
 * @param cursors for each session, the cursor that continues after it
 * @param total the number on all pages, without the unlisted ones
 * @param skipped the number on earlier pages
 */
public record SessionList(
        List<Item> sessions,
        @JsonIgnore List<SessionsCursor> cursors,
        int total,
        @JsonIgnore int skipped,
        @JsonIgnore Map<SessionKind, Integer> unlisted,
        boolean timedOut)
        implements SessionsResult {

    @Override
    public boolean found() {
        return total > 0;
    }

    @JsonProperty
    @Nullable
    String next() {
        return after(sessions.size()).map(SessionsCursor::toString).orElse(null);
    }

    /** The cursor after the first {@code count} of this page, if any follow. */
    public Optional<SessionsCursor> after(int count) {
        return count > 0 && skipped + count < total ? Optional.of(cursors.get(count - 1)) : Optional.empty();
    }

    /**
     * One session.
     *
     * @param name what it was called by {@code new} or {@code copy}
     * @param resume the shell command that resumes it, if its agent can
     * @param folderMissing whether that command would fail, since the session's folder is not on this machine
     * @param live null unless it is running now
     */
    public record Item(
            @JsonUnwrapped SessionSummary summary,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String name,

            @Nullable String resume,
            boolean folderMissing,
            @JsonProperty("importance_score") long score,
            @Nullable Liveness live) {
        @JsonProperty
        public Importance importance() {
            return Importance.of(score);
        }
    }
}
