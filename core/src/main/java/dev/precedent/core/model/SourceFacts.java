package dev.precedent.core.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The session metadata collected from one source's records.
 *
 * @param session the id in the records, which overrides the one in the file's name
 * @param parent the id of the session that this one was forked from or is a subagent of
 * @param wraps another agent's session with the same conversation, as {@code agent/id}
 * @param lastRecord the id of the latest record, which another file may use to title this session
 * @param titlesOfOthers titles for other sessions, by their {@code lastRecord}
 * @param processes the id and start time of each recorded process; empty once it has ended
 * @param abandoned the lines that were undone
 * @param resumesAt the sequence number from which the session's earlier files were undone; or -1
 * @param compactedAt the line of the latest compaction; or 0
 * @param afterClear whether the session began when its user cleared another
 * @param attachments the {@linkplain SourceName#attachment attachments} that its records refer to
 * @param onBranch whether it records a git branch, and so ran in a repository
 * @param gaps the parts that cannot be read
 * @param unknownRecords the unrecognised records, by type
 * @param launches the agents that its shell commands started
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
        Map<String, UnknownRecords> unknownRecords,
        boolean afterClear,
        List<String> attachments,
        boolean onBranch,
        @Nullable RemoteEvidence remote,
        List<Launch> launches) {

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
            List.of(),
            false,
            null,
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
                unknownRecords,
                afterClear,
                attachments,
                onBranch,
                remote,
                launches);
    }

    public SourceFacts withAbandoned(List<LineRange> lines) {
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
                lines,
                resumesAt,
                compactedAt,
                gaps,
                unknownRecords,
                afterClear,
                attachments,
                onBranch,
                remote,
                launches);
    }

    /** Counts the unrecognised records of one type. */
    public record UnknownRecords(long count, long firstLine) {
        /** The type of a line that is not a JSON object. */
        public static final String MALFORMED = "(not JSON)";
    }
}
