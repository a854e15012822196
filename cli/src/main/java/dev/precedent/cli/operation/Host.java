package dev.precedent.cli.operation;

import dev.precedent.cli.process.Launcher;
import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import java.util.Optional;

/** The process that runs an operation: one started for it, or a long-lived one that runs it for a client. */
public interface Host {

    /** The operation must run in a process of its own. Nothing has been done or printed yet. */
    sealed class DeclinedException extends RuntimeException {}

    /** It was declined because it is about other agents' folders, or another store or configuration. */
    final class OtherHistoryException extends DeclinedException {}

    /** Empty unless the launcher started this process. */
    default Optional<Launcher> launcher() {
        return Optional.empty();
    }

    default boolean accepts(Operation<?> operation) {
        return true;
    }

    /** May throw {@link DeclinedException}. */
    default Engine open(Settings settings) {
        return Engine.open(settings);
    }

    /** Passes when nobody waits for the answer any more. */
    default Deadline cancelled() {
        return Deadline.never();
    }

    /** Whether the reader can run the commands that an answer suggests. */
    default boolean forShell() {
        return true;
    }

    /** Registers what to do on Ctrl-C or SIGTERM, for an operation that ends cleanly. */
    default void onSignal(Runnable stop) {}

    /** Starts a sync that outlives this process, unless a server will do it. */
    default void syncInBackground(Context context) {}

    /** Called when a query's answer has been printed. */
    default void afterQuery(Context context) {}
}
