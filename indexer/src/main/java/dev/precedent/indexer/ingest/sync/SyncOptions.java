package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.Deadline;
import java.time.Duration;
import java.util.Set;

/**
 * The limits and options of a sync run.
 *
 * @param deadline after which no new task starts
 * @param bytesPerSource read from one source per batch; bounds memory and stops a large file from starving others
 * @param verify whether to compare whole files with the archive
 * @param skipped paths not to read
 */
public record SyncOptions(
        Deadline deadline, Duration commitInterval, long bytesPerSource, boolean verify, Set<String> skipped) {
    private static final int MIN_RECORDS = 1000;

    public static final SyncOptions NO_DEADLINE =
            new SyncOptions(Deadline.never(), Duration.ofSeconds(6), 32 << 20, false, Set.of());

    /** For a sync that a query or watcher is waiting on. */
    public static SyncOptions timeLimited(Deadline deadline, Duration commitInterval, Set<String> skipped) {
        return new SyncOptions(deadline, commitInterval, 8 << 20, false, skipped);
    }

    static SyncOptions beforeQuery(Deadline deadline) {
        return timeLimited(deadline, NO_DEADLINE.commitInterval(), Set.of());
    }

    /** Real records are much longer than 1 KiB, so this limits only files of very short lines. */
    long recordsPerSource() {
        return Math.max(MIN_RECORDS, bytesPerSource / 1024);
    }

    public SyncOptions verifying(boolean value) {
        return new SyncOptions(deadline, commitInterval, bytesPerSource, value, skipped);
    }
}
