package dev.precedent.indexer.ingest.watch;

import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.FileStamp;
import dev.precedent.indexer.ingest.discover.Discovery;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Waits for one of a few files to change. */
public final class FileChangePoller {
    private static final Duration POLL = Duration.ofMillis(40);
    /** A session can go on in a new file, which only a scan finds. */
    private static final Duration LONGEST = Duration.ofSeconds(2);

    private final List<String> files;
    private final List<Optional<FileStamp>> before;

    /** Make it before reading the files, so that a change during the reading is not missed. */
    public FileChangePoller(List<String> files) {
        this.files = files;
        before = marks();
    }

    /** Returns at once if there is no file to watch yet. */
    public void awaitChange(Deadline deadline) {
        Deadline limit = deadline.or(Deadline.after(LONGEST));
        while (!files.isEmpty() && !limit.passed() && marks().equals(before)) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private List<Optional<FileStamp>> marks() {
        return files.stream()
                .map(file -> Optional.ofNullable(Discovery.stamp(Path.of(file))))
                .toList();
    }
}
