package dev.precedent.indexer.store;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Ensures that a store has at most one server.
 *
 * <p>The holder locks byte 0 of {@code watch.lock}, which the OS releases if it dies, and identifies itself in {@code
 * server.pid}. It must exit when that file is gone: {@code stop} renames it, and deleting the store removes it. This
 * needs no signals, so it also works between containers.
 */
public final class ServerLock implements Closeable {
    private static final String PID = "server.pid";
    private static final String STOPPING = "server.stopping";

    /** Closing any channel to a file drops all of this process's locks on it, so its own are never probed. */
    private static final Set<Path> HELD = new HashSet<>();

    /** A server process. The start time, in milliseconds, distinguishes it from a later process with the same id. */
    public record Holder(
            long pid,
            boolean background,
            @JsonIgnore long started,
            @JsonIgnore String build) {
        public static Holder current(boolean background, String build) {
            return new Holder(ProcessHandle.current().pid(), background, startOf(ProcessHandle.current()), build);
        }

        /** Empty if the process has exited or is not visible. */
        public Optional<ProcessHandle> process() {
            // Linux derives start times from the boot time, which moves a little when the clock is adjusted.
            return ProcessHandle.of(pid).filter(process -> started > 0 && Math.abs(startOf(process) - started) <= 2000);
        }

        private static long startOf(ProcessHandle process) {
            return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
        }

        private String line() {
            return pid + " " + background + " " + started + " " + build + "\n";
        }
    }

    private final Path file;
    private final FileChannel channel;
    private final Holder holder;

    private ServerLock(Path file, FileChannel channel, Holder holder) {
        this.file = file;
        this.channel = channel;
        this.holder = holder;
    }

    /** Null if another server runs, or if {@link #isHeld} is probing at this moment. The store must exist. */
    public static synchronized @Nullable ServerLock tryAcquire(Store store, Holder holder) throws IOException {
        Path file = file(store);
        if (HELD.contains(file)) {
            return null;
        }
        FileChannel channel = Disk.openToWrite(file);
        try {
            if (channel.tryLock(0, 1, false) == null) {
                return null;
            }
            Files.deleteIfExists(file.resolveSibling(STOPPING));
            Disk.replace(file.resolveSibling(PID), holder.line());
            HELD.add(file);
            return new ServerLock(file, channel, holder);
        } finally {
            if (!HELD.contains(file)) {
                channel.close();
            }
        }
    }

    /** Also true for a watcher of the first release, which locks another byte. Needs no write access. */
    public static boolean isHeld(Store store) throws IOException {
        return isLocked(store, Long.MAX_VALUE);
    }

    /** Null if no server runs. Needs no write access. */
    public static @Nullable Holder holder(Store store) throws IOException {
        String line = isLocked(store, 1)
                ? Disk.read(store.folder().resolve(PID))
                        + Disk.read(store.folder().resolve(STOPPING))
                : "";
        Matcher fields =
                Pattern.compile("(\\d{1,18}) (true|false) (\\d{1,18}) (\\S+)").matcher(line);
        return fields.lookingAt()
                ? new Holder(
                        Long.parseLong(fields.group(1)),
                        Boolean.parseBoolean(fields.group(2)),
                        Long.parseLong(fields.group(3)),
                        fields.group(4))
                : null;
    }

    private static synchronized boolean isLocked(Store store, long bytes) throws IOException {
        try {
            if (HELD.contains(file(store))) {
                return true;
            }
            try (FileChannel channel = FileChannel.open(file(store))) {
                return channel.tryLock(0, bytes, true) == null;
            }
        } catch (NoSuchFileException absent) {
            return false;
        }
    }

    /** Asks this server to exit, unless another has replaced it. */
    public static void requestStop(Store store, Holder server) throws IOException {
        Path pid = store.folder().resolve(PID);
        try {
            if (Disk.read(pid).equals(server.line())) {
                Files.move(pid, pid.resolveSibling(STOPPING), StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (NoSuchFileException alreadyRequested) {
            return;
        }
    }

    /** Whether the holder must exit, because it was asked to or the store was deleted. */
    public boolean isRevoked() {
        try {
            return !Disk.read(file.resolveSibling(PID)).equals(holder.line());
        } catch (IOException temporary) {
            return false;
        }
    }

    public boolean wasAskedToStop() {
        return Files.exists(file.resolveSibling(STOPPING));
    }

    private static Path file(Store store) throws IOException {
        return store.folder().toRealPath().resolve("watch.lock");
    }

    @Override
    public void close() throws IOException {
        synchronized (ServerLock.class) {
            try (channel) {
                if (!isRevoked()) {
                    Files.deleteIfExists(file.resolveSibling(PID));
                }
                Files.deleteIfExists(file.resolveSibling(STOPPING));
            } finally {
                HELD.remove(file);
            }
        }
    }
}
