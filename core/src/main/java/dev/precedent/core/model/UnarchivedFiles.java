package dev.precedent.core.model;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.UnaryOperator;

/**
 * Files with new content that the store could not archive. That content is lost if they are deleted.
 *
 * @param since the earliest modification time among them; archiving has been behind at least since then
 * @param cause why the store cannot be written
 */
public record UnarchivedFiles(int files, Instant since, String cause) {
    /** A warning that gives the risk, its duration and the remedy. */
    public String explanation(Instant now) {
        Duration time = Duration.between(since, now);
        String age = time.toDays() > 1
                ? time.toDays() + " days"
                : time.toHours() > 1
                        ? time.toHours() + " hours"
                        : time.toMinutes() > 1 ? time.toMinutes() + " minutes" : "a moment";
        return ("%s searched but not archived, for at least %s (since %s): the store cannot be written (%s). What an agent deletes"
                        + " meanwhile is lost. Run precedent sync where it can write.")
                .formatted(
                        files == 1 ? "1 file is" : files + " files are",
                        age,
                        since.truncatedTo(ChronoUnit.SECONDS),
                        cause);
    }

    public UnarchivedFiles redacted(UnaryOperator<String> redactor) {
        return new UnarchivedFiles(files, since, redactor.apply(cause));
    }
}
