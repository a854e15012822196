package dev.precedent.cli.command;

import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.ingest.cache.SharedCache;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The process that a command runs in: one of its own, or one that stays and runs commands for others. */
public interface Host {

    /** Called between the steps of long work. */
    default void tidyHeap() {}

    /** Takes what to do on Ctrl-C or SIGTERM, for a command that ends in good order. */
    default void onSignal(Runnable stop) {}

    /** Passes when nobody waits for the answer any more. */
    default Deadline cancelled() {
        return Deadline.never();
    }

    /** Whether the reader can run the commands that an answer suggests. */
    default boolean forShell() {
        return true;
    }

    /** The script that starts this program, if one did. */
    default Optional<Path> launcher() {
        return Optional.empty();
    }

    default Engine open(Settings settings) {
        return Engine.open(settings);
    }

    /**
     * Makes a watcher's warmth available to other processes, until the result is closed.
     *
     * @param place the flags that name the watcher's own history
     */
    default Service serve(SharedCache sharedCache, Invocation own, List<String> place) {
        return new Service() {};
    }

    /** Answers queries beside a watcher. */
    interface Service extends AutoCloseable {
        /** Called when the watcher is in place, and then whenever it is resting. */
        default void tend(boolean resting) {}

        @Override
        default void close() {}
    }

    /** Thrown by {@link #open} for a command that must run in a process of its own. It has done nothing yet. */
    final class DeclinedException extends RuntimeException {}
}
