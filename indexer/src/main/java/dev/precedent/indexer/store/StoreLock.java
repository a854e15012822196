package dev.precedent.indexer.store;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Labelled;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A lock on a store that excludes other processes and threads. The OS releases it when the process dies.
 *
 * <p>Closing any channel to a file drops all of the process's locks on it, so threads first claim it in {@code HELD}.
 */
public final class StoreLock implements Closeable {
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();
    private static final Duration POLL_INTERVAL = Duration.ofMillis(10);
    private static final int POLLS_BEFORE_NOTICE = 30;

    /** To hold several, acquire them in the reverse of this order. */
    public enum Purpose implements Labelled {
        /** Held while changing the store. */
        WRITE,
        /** Held while a second index exists. */
        REBUILD,
        /** Held while checking that a name is free or that a session is not running, and recording it. */
        SESSIONS,
        /** Held while changing the team's cluster. */
        TEAM
    }

    private final Path file;
    private final FileChannel channel;

    private StoreLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Returns null if the lock is held. */
    public static @Nullable StoreLock tryAcquire(Store store, Purpose purpose) throws IOException {
        Disk.createFolder(store.folder());
        Path file = store.folder().toRealPath().resolve(purpose.label() + ".lock");
        if (!HELD.add(file)) {
            return null;
        }
        FileChannel channel = null;
        boolean acquired = false;
        try {
            channel = Disk.openToWrite(file);
            acquired = channel.tryLock() != null;
            return acquired ? new StoreLock(file, channel) : null;
        } finally {
            if (!acquired) {
                IOUtils.closeWhileHandlingException(channel);
                HELD.remove(file);
            }
        }
    }

    /** Waits for the lock, with one notice after 300 ms. Returns null if the deadline passes. */
    public static @Nullable StoreLock acquire(Store store, Purpose purpose, Deadline deadline, Consumer<String> notices)
            throws IOException {
        for (int attempt = 0; !deadline.passed(); attempt++) {
            StoreLock lock = tryAcquire(store, purpose);
            if (lock != null) {
                return lock;
            }
            if (attempt == POLLS_BEFORE_NOTICE) {
                notices.accept("waiting for another precedent process to finish "
                        + (purpose == Purpose.REBUILD ? "rebuilding" : "writing"));
            }
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        }
        return null;
    }

    public static StoreLock acquire(Store store, Purpose purpose, Consumer<String> notices) throws IOException {
        return requireNonNull(acquire(store, purpose, Deadline.never(), notices));
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            HELD.remove(file);
        }
    }
}
