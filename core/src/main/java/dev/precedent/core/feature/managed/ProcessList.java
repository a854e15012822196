package dev.precedent.core.feature.managed;

import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.request.Result;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The agents' processes, oldest first. */
public record ProcessList(List<Item> processes) implements Result {
    public enum State implements Labelled {
        LIVE,
        /** Its end was recorded. */
        ENDED,
        /** It is gone, with no record of its end, as after a crash. */
        DEAD
    }

    /**
     * One process.
     *
     * @param session the agent's id, once that is known
     * @param tmux the tmux session that it runs in
     */
    public record Item(
            String session,
            SourceKey sessionKey,
            @Nullable String name,
            String agent,
            long pid,
            State state,
            @Nullable Instant started,
            @Nullable Long exitCode,
            boolean timedOut,
            @Nullable String tmux) {}
}
