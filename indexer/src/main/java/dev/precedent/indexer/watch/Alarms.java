package dev.precedent.indexer.watch;

import static java.util.Comparator.comparingLong;

import dev.precedent.core.model.FileMark;
import dev.precedent.indexer.discover.Discovery;
import dev.precedent.indexer.discover.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Cheap signs that a scan would find something. None of them is relied on. */
final class Alarms implements Closeable {
    private static final int MOST_POLLED = 32;
    private static final Duration RECENT = Duration.ofHours(1);

    private final @Nullable WatchService events;
    private final Map<Path, WatchKey> watched = new HashMap<>();
    private final Map<Path, Optional<FileMark>> polled = new HashMap<>();

    Alarms(FileSystem files) {
        events = nativeEvents(files);
    }

    /** On macOS the JDK imitates events by listing every folder every two seconds, which costs more than our scan. */
    private static @Nullable WatchService nativeEvents(FileSystem files) {
        try {
            WatchService service = files.newWatchService();
            if (!service.getClass().getName().contains("Polling")) {
                return service;
            }
            service.close();
            return null;
        } catch (IOException | UnsupportedOperationException unavailable) {
            return null;
        }
    }

    /**
     * Watches what a scan saw.
     *
     * @return whether a folder is newly watched; a file may have come into it between the scan and now
     */
    boolean cover(Listing listing, Instant now) {
        polled.clear();
        Instant recent = now.minus(RECENT);
        listing.files().values().stream()
                .filter(file -> file.mark().modified().isAfter(recent)
                        || file.mark().path().endsWith(".db"))
                .sorted(comparingLong(file -> -file.mark().modifiedNanos()))
                .limit(MOST_POLLED)
                .forEach(file -> polled.put(file.path(), Optional.of(file.mark())));
        listing.roots().forEach(root -> polled.putIfAbsent(root, Optional.ofNullable(Discovery.mark(root))));
        watched.values().removeIf(key -> !key.isValid());
        int before = watched.size();
        try {
            for (Path folder : events == null ? List.<Path>of() : listing.folders()) {
                if (!watched.containsKey(folder)) {
                    watched.put(
                            folder,
                            folder.register(
                                    events,
                                    StandardWatchEventKinds.ENTRY_CREATE,
                                    StandardWatchEventKinds.ENTRY_MODIFY,
                                    StandardWatchEventKinds.ENTRY_DELETE));
                }
            }
        } catch (IOException outOfWatches) {
            return false;
        }
        return watched.size() > before;
    }

    /** Waits at most this long, and tells whether anything seems to have changed. */
    boolean await(Duration time) throws InterruptedException {
        boolean signalled = false;
        if (events == null) {
            Thread.sleep(time);
        } else {
            for (WatchKey key = events.poll(time.toNanos(), TimeUnit.NANOSECONDS); key != null; key = events.poll()) {
                signalled |= !key.pollEvents().isEmpty();
                key.reset();
            }
        }
        for (Map.Entry<Path, Optional<FileMark>> file : polled.entrySet()) {
            signalled = signalled
                    || !Optional.ofNullable(Discovery.mark(file.getKey())).equals(file.getValue());
        }
        return signalled;
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(events);
    }
}
