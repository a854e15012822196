package dev.precedent.core.feature.digest;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.Importance;
import dev.precedent.core.model.Ref;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A summary of a session, of bounded size.
 *
 * @param requests the last few, the latest first
 * @param outcome the last reply
 * @param unanswered whether the latest request came after the last reply
 * @param openFailures how many actions failed and were not seen to succeed later
 * @param conversation all prompts and replies, with a line for each call; empty unless it was asked for
 */
public record Digest(
        SessionSummary session,
        Importance importance,
        @Nullable Item goal,
        @JsonProperty("last_requests") List<Item> requests,
        @Nullable Item outcome,
        boolean unanswered,
        @JsonProperty("files_changed") TopItems<Item> changed,
        @JsonProperty("files_read") TopItems<Item> read,
        @JsonIgnore int edits,
        TopItems<Item> commands,
        TopItems<Failure> failures,
        @JsonIgnore int openFailures,
        TopItems<Item> summaries,
        List<Item> conversation) {
    /**
     * A redacted quotation or path from the session, with its ref.
     *
     * @param label the speaker, a call's tool and outcome, or how often a file was used
     */
    public record Item(Ref ref, @Nullable Instant time, String label, String text, boolean truncated) {
        public Item {
            ref = ref.withoutOffset();
        }
    }

    /**
     * A call that failed.
     *
     * @param error the line of its output that best names the error
     * @param fixedAt where the same action later succeeded
     */
    public record Failure(
            @JsonUnwrapped Item call,
            String error,
            @Nullable Ref fixedAt) {
        @JsonProperty
        boolean fixed() {
            return fixedAt != null;
        }
    }

    /** The most informative items of a list, and the number that they were chosen from. */
    public record TopItems<T>(@JsonValue List<T> shown, int total) {}

    /** Failures, commands and edits count calls, as {@code sessions} does. */
    record Totals(
            int failures, int openFailures, int edits, int filesChanged, int filesRead, int commands, int summaries) {}

    @JsonProperty
    Totals totals() {
        return new Totals(
                failures.total(),
                openFailures,
                edits,
                changed.total(),
                read.total(),
                commands.total(),
                summaries.total());
    }
}
