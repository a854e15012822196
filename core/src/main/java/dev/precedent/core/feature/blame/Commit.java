package dev.precedent.core.feature.blame;

import java.time.Duration;

/**
 * A commit's identity and times.
 *
 * @param authored when it was first made, in milliseconds; an amend or a rebase keeps this
 * @param committed when it got its present content
 */
record Commit(String hash, long authored, long committed) {
    /** Stands for the lines that are in no commit yet. */
    static final Commit NONE = new Commit("", Long.MAX_VALUE, Long.MAX_VALUE);

    /** Git rounds to seconds, and the clocks of two machines differ. */
    private static final long TOLERANCE = Duration.ofMinutes(1).toMillis();

    static Commit of(String hash, String authoredSeconds, String committedSeconds) {
        long authored = millis(authoredSeconds);
        return new Commit(hash, authored, Math.max(authored, millis(committedSeconds)));
    }

    /** Git prints nothing for a malformed date. */
    private static long millis(String seconds) {
        return seconds.matches("\\d{1,12}") ? Long.parseLong(seconds) * 1000 : Long.MAX_VALUE;
    }

    /** Whether it could hold what was written at that time. */
    boolean mayHold(long time) {
        return time <= latestEdit();
    }

    long latestEdit() {
        return Math.min(committed, Long.MAX_VALUE - TOLERANCE) + TOLERANCE;
    }

    boolean wasAuthoredBefore(long time) {
        return time - TOLERANCE > authored;
    }

    String shortHash() {
        return hash.substring(0, Math.min(10, hash.length()));
    }
}
