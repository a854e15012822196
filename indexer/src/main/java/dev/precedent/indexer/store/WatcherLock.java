package dev.precedent.indexer.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Tells other processes that a watcher runs. Each watching process locks the byte of one file that has its id. */
public final class WatcherLock implements Closeable {
    private static final Map<Path, WatcherLock> OWN = new HashMap<>();

    private final Path file;
    private final FileChannel channel;
    private int watchers;

    private WatcherLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    public static WatcherLock announce(Store store) throws IOException {
        synchronized (OWN) {
            Path file = file(store);
            WatcherLock presence = OWN.get(file);
            if (presence == null) {
                presence = new WatcherLock(file, Disk.openToWrite(file));
                // Processes in different containers can have one id; either lock then speaks for both.
                for (long place = ProcessHandle.current().pid(); presence.channel.tryLock(place, 1, false) == null; ) {
                    place++;
                }
                OWN.put(file, presence);
            }
            presence.watchers++;
            return presence;
        }
    }

    /** Needs no write access. */
    public static boolean isWatched(Store store) throws IOException {
        synchronized (OWN) {
            if (!store.exists() || !Files.exists(file(store))) {
                return false;
            }
            if (OWN.containsKey(file(store))) {
                return true;
            }
            try (FileChannel channel = FileChannel.open(file(store))) {
                return channel.tryLock(0, Long.MAX_VALUE, true) == null;
            }
        }
    }

    private static Path file(Store store) throws IOException {
        return store.folder().toRealPath().resolve("watch.lock");
    }

    @Override
    public void close() throws IOException {
        synchronized (OWN) {
            if (--watchers == 0) {
                OWN.remove(file);
                channel.close();
            }
        }
    }
}
