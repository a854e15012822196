package dev.precedent.core.model;

import java.time.Instant;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A file's attributes when it was last read to its end. Sync skips it while they are unchanged.
 *
 * @param fileKey a hash of its device and inode
 * @param rules the version of the exclusion rules, if they may have excluded any of it; or 0
 */
public record FileStamp(String path, long size, long modifiedNanos, int fileKey, long rules) {
    public FileStamp withRules(long version) {
        return new FileStamp(path, size, modifiedNanos, fileKey, version);
    }

    /** The stamp of a file that has been read only in part. It matches no file. */
    public FileStamp unfinished() {
        return new FileStamp(path, -1 - size, modifiedNanos, fileKey, rules);
    }

    public boolean isUnchanged(@Nullable FileStamp before, LongSupplier currentRules) {
        return before != null
                && size == before.size
                && modifiedNanos == before.modifiedNanos
                && fileKey == before.fileKey
                && (before.rules == 0 || before.rules == currentRules.getAsLong());
    }

    public Instant modified() {
        return Instant.EPOCH.plusNanos(modifiedNanos);
    }
}
