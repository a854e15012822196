package dev.precedent.indexer.ingest.watch;

import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.FileStamp;
import dev.precedent.indexer.ingest.discover.Discovery;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Waits for one of a few files to change. */
public final class FileChangePoller {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(40);
    /** A session may continue in a new file, which only a scan finds. */
    private static final Duration MAX_WAIT = Duration.ofSeconds(2);

    private final List<String> files;
    private final List<Optional<FileStamp>> initialStamps;

    /** Create it before reading the files, so that a change during the read is not missed. */
    public FileChangePoller(List<String> files) {
        this.files = files;
        initialStamps = stamps();
    }

    /** Returns at once if there is no file to watch yet. */
    public void awaitChange(Deadline deadline) {
        Deadline limit = deadline.or(Deadline.after(MAX_WAIT));
        while (!files.isEmpty() && !limit.passed() && stamps().equals(initialStamps)) {
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        }
    }

    private List<Optional<FileStamp>> stamps() {
        return files.stream()
                .map(file -> Optional.ofNullable(Discovery.stamp(FilePaths.parse(file))))
                .toList();
    }
}
