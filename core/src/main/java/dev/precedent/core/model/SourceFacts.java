package dev.precedent.core.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one source's records say about their session.
 *
 * @param session the session's id, where the records know it better than the file's name
 * @param parent the id of the session that this one was forked from or works for
 * @param wraps another agent's session that holds the same conversation, as {@code agent/id}
 * @param lastRecord the id of the latest record, by which another file may give this session its title
 * @param titlesOfOthers titles for the sessions that end in these records
 * @param processes the recorded processes, as id and start time; one that has ended is empty
 * @param abandoned the lines that were undone
 * @param resumesAt the sequence number from which the session's earlier files were undone; or -1
 * @param compactedAt the line of the latest compaction; or 0
 * @param afterClear whether the session took the place of one that its user cleared
 * @param attachments the side files that its records name, each by the session that its name gives
 * @param gaps the places that can never be read
 * @param drift the records that were not understood, by their type
 */
public record SourceFacts(
        @Nullable String session,
        @Nullable String project,
        @Nullable Title title,
        @Nullable SessionKind kind,
        @Nullable String parent,
        @Nullable String wraps,
        @Nullable Instant started,
        @Nullable Instant ended,
        List<String> models,
        Counts counts,
        @Nullable String lastRecord,
        Map<String, String> titlesOfOthers,
        Map<String, String> processes,
        List<LineRange> abandoned,
        long resumesAt,
        long compactedAt,
        List<Gap> gaps,
        Map<String, UnknownRecords> drift,
        boolean afterClear,
        List<String> attachments) {

    public static final SourceFacts NONE = new SourceFacts(
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            List.of(),
            Counts.ZERO,
            null,
            Map.of(),
            Map.of(),
            List.of(),
            -1,
            0,
            List.of(),
            Map.of(),
            false,
            List.of());

    public boolean hasDamage() {
        return gaps.stream().anyMatch(Gap::isDamage);
    }

    public SourceFacts withGaps(List<Gap> others) {
        return new SourceFacts(
                session,
                project,
                title,
                kind,
                parent,
                wraps,
                started,
                ended,
                models,
                counts,
                lastRecord,
                titlesOfOthers,
                processes,
                abandoned,
                resumesAt,
                compactedAt,
                others,
                drift,
                afterClear,
                attachments);
    }

    /** How often a kind of record was not understood, and where first. */
    public record UnknownRecords(long count, long firstLine) {
        /** Stands for the type of a line that is no JSON object. */
        public static final String MALFORMED = "(not JSON)";
    }
}
