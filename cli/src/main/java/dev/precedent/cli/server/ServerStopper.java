package dev.precedent.cli.server;

import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.ServerLock;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Ends a store's server. */
public final class ServerStopper {
    /** Enough for a server to finish its current commit. Killing one loses nothing, so the wait can be short. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private static final Duration POLL = Duration.ofMillis(20);

    private ServerStopper() {}

    /** Returns the server once it has ended; null if there was none. */
    public static ServerLock.@Nullable Holder stop(Store store) {
        try {
            StartMarker.await(store, Deadline.never());
            ServerLock.Holder server = ServerLock.holder(store);
            if (server != null) {
                end(store, server);
            }
            return server;
        } catch (IOException e) {
            throw failure(store, e);
        }
    }

    static void end(Store store, ServerLock.Holder server) throws IOException {
        ServerLock.requestStop(store, server);
        Optional<ProcessHandle> process = server.process().filter(other -> !other.equals(ProcessHandle.current()));
        if (!awaitRelease(store, server)) {
            process.ifPresent(ProcessHandle::destroyForcibly);
            if (!awaitRelease(store, server)) {
                throw new PrecedentException(
                        PrecedentException.Kind.IO,
                        "The server (pid %d) did not end, and cannot be killed from here. End it where it was started."
                                .formatted(server.pid()));
            }
        }
        // A process that nobody reaps stays in the table, but has no command.
        for (Deadline exit = Deadline.after(GRACE);
                process.flatMap(left -> left.info().command()).isPresent() && !exit.passed(); ) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private static boolean awaitRelease(Store store, ServerLock.Holder server) throws IOException {
        for (Deadline deadline = Deadline.after(GRACE);
                server.equals(ServerLock.holder(store));
                LockSupport.parkNanos(POLL.toNanos())) {
            if (deadline.passed()) {
                return false;
            }
        }
        return true;
    }

    static PrecedentException failure(Store store, IOException cause) {
        return new PrecedentException(
                PrecedentException.Kind.IO,
                "Cannot use the server's files in %s: %s. Check that you can write there."
                        .formatted(store.folder(), UnreadableException.describe(cause)),
                cause);
    }
}
