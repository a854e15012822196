package dev.precedent.cli.server;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** Runs a task once after each period of activity, when a delay has passed without more. Not thread-safe. */
final class IdleTask {
    private final Duration delay;
    private final InstantSource clock;
    private final Runnable task;
    private @Nullable Object lastState;
    private Instant due = Instant.MAX;

    IdleTask(Duration delay, InstantSource clock, Runnable task) {
        this.delay = delay;
        this.clock = clock;
        this.task = task;
    }

    /** Takes a value that changes whenever there has been activity. */
    void poll(Object state) {
        if (!state.equals(lastState)) {
            lastState = state;
            due = clock.instant().plus(delay);
        } else if (clock.instant().isAfter(due)) {
            due = Instant.MAX;
            task.run();
        }
    }
}
