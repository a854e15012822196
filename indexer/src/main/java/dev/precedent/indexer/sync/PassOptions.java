package dev.precedent.indexer.sync;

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
public record PassOptions(Deadline deadline, Duration round, long turnBytes, boolean verify, Set<String> skipped) {
    private static final int FEWEST_RECORDS = 1000;

    public static final PassOptions WHOLE =
            new PassOptions(Deadline.never(), Duration.ofSeconds(6), 32 << 20, false, Set.of());

    /** For a pass that something is waiting on. */
    public static PassOptions brisk(Deadline deadline, Duration round, Set<String> skipped) {
        return new PassOptions(deadline, round, 8 << 20, false, skipped);
    }

    /** Real records are much longer than this allows for, so it bounds only a file of very short lines. */
    long turnRecords() {
        return Math.max(FEWEST_RECORDS, turnBytes / 1024);
    }

    public PassOptions verifying(boolean value) {
        return new PassOptions(deadline, round, turnBytes, value, skipped);
    }
}
