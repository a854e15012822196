package dev.precedent.cli.server;

import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/**
 * A file that exists while a background server is starting, so that clients which arrive together start only one.
 * If the start fails, the file expires, which also limits how often it is tried.
 */
final class StartMarker {
    private static final Duration EXPIRY = Duration.ofSeconds(20);
    private static final Duration POLL = Duration.ofMillis(20);

    private StartMarker() {}

    private static File file(Store store) {
        return store.folder().resolve("starting.lock").toFile();
    }

    private static boolean isSet(Store store) {
        return Duration.between(Instant.ofEpochMilli(file(store).lastModified()), Instant.now())
                        .abs()
                        .compareTo(EXPIRY)
                < 0;
    }

    /** False if another client has set it. */
    static boolean trySet(Store store) throws IOException {
        Disk.createFolder(store.folder());
        if (file(store).exists() && !isSet(store)) {
            clear(store);
        }
        return file(store).createNewFile();
    }

    static void clear(Store store) {
        file(store).delete();
    }

    /** Waits until no server is starting, or the deadline passes. */
    static void await(Store store, Deadline deadline) {
        while (isSet(store) && !deadline.passed()) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }
}
