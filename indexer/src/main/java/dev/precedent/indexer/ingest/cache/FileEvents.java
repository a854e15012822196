package dev.precedent.indexer.ingest.cache;

import dev.precedent.core.model.Platform;
import dev.precedent.indexer.store.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects the changed paths that a {@link WatchService} reports. */
final class FileEvents implements Closeable {
    /** Beyond this, a full scan is cheaper. */
    private static final int MAX_PATHS = 500;

    private static final Duration COOKIE_TIMEOUT = Duration.ofMillis(100);
    private static final String COOKIE = "cookie-";

    private final WatchService service;
    private final Path store;
    private final Map<Path, WatchKey> watched = new HashMap<>();
    private final Set<Path> changed = new HashSet<>();
    private @Nullable Path awaitedCookie;
    private boolean overflowed;

    private FileEvents(WatchService service, Path store) {
        this.service = service;
        this.store = store;
    }

    /**
     * Whether this system reports every write at once. On macOS the JDK polls each folder, and Windows may report an append
     * only when the file is closed. The property lets a benchmark take their path on Linux.
     */
    static boolean areReliable() {
        return Platform.current() == Platform.LINUX && !Boolean.getBoolean("precedent.noFileEvents");
    }

    /** Null without native events. */
    static @Nullable FileEvents open(Path store) {
        try {
            WatchService service = store.getFileSystem().newWatchService();
            if (service.getClass().getName().contains("Polling")) {
                service.close();
                return null;
            }
            FileEvents events = new FileEvents(service, store);
            Thread.ofPlatform().daemon().name("precedent-events").start(events::collect);
            return events;
        } catch (IOException | UnsupportedOperationException unavailable) {
            return null;
        }
    }

    /**
     * Adds folders to watch.
     *
     * @param maybeReplaced selects folders that may have been replaced under the same name
     * @return the newly watched folders, whose earlier changes may have been missed
     * @throws IOException if one cannot be watched, as at the system's limit
     */
    List<Path> watch(Collection<Path> folders, Predicate<Path> maybeReplaced) throws IOException {
        List<Path> added = new ArrayList<>();
        for (Path folder : folders) {
            WatchKey before = watched.get(folder);
            if (before != null && before.isValid() && !maybeReplaced.test(folder)) {
                continue;
            }
            // A key follows the inode, so registering again shows whether the folder was replaced.
            WatchKey key = folder.register(
                    service,
                    StandardWatchEventKinds.ENTRY_CREATE,
                    StandardWatchEventKinds.ENTRY_MODIFY,
                    StandardWatchEventKinds.ENTRY_DELETE);
            if (!key.watchable().equals(folder)) {
                // It was renamed or has two paths, and its events would use the other one.
                key.cancel();
                throw new IOException(folder + " is watched under another name");
            }
            if (!key.equals(watched.put(folder, key))) {
                added.add(folder);
                Optional.ofNullable(before).ifPresent(WatchKey::cancel);
            }
        }
        return added;
    }

    /** Stops watching all other folders except the store. */
    void keepOnly(Set<Path> folders) {
        watched.entrySet().removeIf(folder -> {
            boolean gone =
                    !folders.contains(folder.getKey()) && !folder.getKey().equals(store);
            if (gone) {
                folder.getValue().cancel();
            }
            return gone;
        });
    }

    /**
     * Returns and clears all changes so far, or returns empty if some may be missing.
     *
     * <p>Events arrive in order but late, so this creates a cookie file and waits for its event.
     */
    Optional<Set<Path>> take() {
        Path cookie = store.resolve(
                COOKIE + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        boolean arrived;
        try {
            watch(List.of(store), folder -> false);
            expect(cookie);
            Disk.openToWrite(cookie).close();
            Files.delete(cookie);
            arrived = await(COOKIE_TIMEOUT, () -> awaitedCookie == null);
        } catch (IOException unwritable) {
            arrived = false;
        }
        return drain(arrived);
    }

    private synchronized void expect(Path cookie) {
        awaitedCookie = cookie;
    }

    synchronized Optional<Set<Path>> drain(boolean complete) {
        Optional<Set<Path>> result = complete && !overflowed ? Optional.of(new HashSet<>(changed)) : Optional.empty();
        changed.clear();
        overflowed = false;
        return result;
    }

    /** Returns whether there are changes after waiting at most this long. */
    boolean awaitChange(Duration time) {
        return await(time, () -> overflowed || !changed.isEmpty());
    }

    private synchronized boolean await(Duration time, BooleanSupplier condition) {
        long end = System.nanoTime() + time.toNanos();
        try {
            for (long left = time.toNanos(); !condition.getAsBoolean() && left > 0; left = end - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return condition.getAsBoolean();
    }

    private void collect() {
        try {
            while (true) {
                process(service.take());
            }
        } catch (ClosedWatchServiceException | InterruptedException closed) {
            return;
        }
    }

    /** Drains all signalled keys together, since a key reset with pending events is requeued behind the cookie. */
    private synchronized void process(WatchKey first) {
        for (WatchKey key = first; key != null; key = service.poll()) {
            Path folder = (Path) key.watchable();
            for (WatchEvent<?> event : key.pollEvents()) {
                if (!(event.context() instanceof Path name) || changed.size() == MAX_PATHS) {
                    overflowed = true;
                } else if (!folder.equals(store)) {
                    changed.add(folder.resolve(name));
                }
                if (awaitedCookie != null && Objects.equals(awaitedCookie.getFileName(), event.context())) {
                    awaitedCookie = null;
                }
            }
            key.reset();
        }
        notifyAll();
    }

    @Override
    public void close() throws IOException {
        service.close();
    }
}
