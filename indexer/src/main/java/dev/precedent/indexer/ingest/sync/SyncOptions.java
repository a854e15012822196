package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.Deadline;
import java.time.Duration;
import java.util.Set;

/**
 * How a pass is run.
 *
 * @param deadline after which no further turn is begun
 * @param round how long it works between commits
 * @param turnBytes how much of one source a round reads, which bounds memory and keeps a large file from starving others
 * @param verify whether to compare whole files with the archive
 * @param skipped files not to try
 */
public record SyncOptions(
        Deadline deadline, Duration commitInterval, long bytesPerSource, boolean verify, Set<String> skipped) {
    private static final int MIN_RECORDS = 1000;

    public static final SyncOptions WHOLE =
            new SyncOptions(Deadline.never(), Duration.ofSeconds(6), 32 << 20, false, Set.of());

    /** For a pass that something is waiting on. */
    public static SyncOptions timeLimited(Deadline deadline, Duration commitInterval, Set<String> skipped) {
        return new SyncOptions(deadline, commitInterval, 8 << 20, false, skipped);
    }

    /** Real records are much longer than this allows for, so it bounds only a file of very short lines. */
    long recordsPerSource() {
        return Math.max(MIN_RECORDS, bytesPerSource / 1024);
    }

    public SyncOptions verifying(boolean value) {
        return new SyncOptions(deadline, commitInterval, bytesPerSource, value, skipped);
    }
}
