package dev.precedent.core.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * A part of a file that was not searched.
 *
 * @param file empty while it is kept with its source, whose path may change; see {@link #in}
 * @param offset the byte offset at which it starts
 * @param line counted from 1; 0 marks a gap in the team's history
 * @param detail the cause, if {@code reason} is not specific enough
 */
public record Gap(
        String file,
        Reason reason,
        @JsonProperty("byte") long offset,
        long line,
        @Nullable String detail) {
    public static final String BEING_WRITTEN = "the last line is still being written";

    public static final String DAMAGED = "damaged in the archive";

    public static final String TIMED_OUT = "time ran out before all was looked at";

    public enum Reason implements Labelled {
        PENDING,
        UNREADABLE,
        OVERSIZED
    }

    public static Gap damaged(long offset, long line) {
        return new Gap("", Reason.UNREADABLE, offset, line, DAMAGED);
    }

    /** Some or all of the team's history was not searched. */
    public static Gap ofTeam(String cluster, String cause) {
        return new Gap(cluster, Reason.UNREADABLE, 0, 0, cause);
    }

    /** Whether a sync would read it. */
    public boolean isUnsynced() {
        return reason == Reason.PENDING && !BEING_WRITTEN.equals(detail) && !TIMED_OUT.equals(detail);
    }

    public boolean isOfTeam() {
        return line == 0;
    }

    public boolean isDamage() {
        return DAMAGED.equals(detail);
    }

    public Gap in(String otherFile) {
        return new Gap(otherFile, reason, offset, line, detail);
    }
}
