package dev.precedent.core.feature.sessions;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.SessionLog;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.ProcessIdentity;
import dev.precedent.core.model.SourceName;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The evidence that a session is running now. */
public enum Liveness implements Labelled {
    /** A process that its transcript or its log records is running. */
    PROCESS,
    /** Its transcript records no process, but was written to recently. */
    RECENT_WRITES;

    public static final Duration RECENT = Duration.ofMinutes(5);

    /** Returns null if the session is not running. */
    static @Nullable Liveness of(Session session, History history, Instant now) {
        if (!session.isOwn()) {
            return null;
        }
        List<SessionLog.Run> runs = history.sessions()
                .managed()
                .logOf(session)
                .map(SessionLog::runs)
                .orElse(List.of());
        boolean recordsProcess = session.transcripts().stream()
                .anyMatch(source -> !source.facts().processes().isEmpty());
        if (runs.stream().anyMatch(SessionLog.Run::isLive)
                || recordedProcesses(session).stream().anyMatch(ProcessIdentity::isRunning)) {
            return PROCESS;
        }
        if (recordsProcess
                || session.transcripts().isEmpty()
                || (!runs.isEmpty() && !isWrittenAfter(runs.getLast(), session))) {
            return null;
        }
        // A database file changes with any of its sessions, so its modification time is not used.
        FileStamp stamp = session.latest().name().format() == SourceName.Format.LINES
                ? history.catalog().stamp(session.latest().path())
                : null;
        Instant written = session.ended() != null || stamp == null ? session.ended() : stamp.modified();
        return session.latest().onDisk()
                        && written != null
                        && Duration.between(written, now).abs().compareTo(RECENT) < 0
                ? RECENT_WRITES
                : null;
    }

    /** The processes that its transcripts record as started, and not as ended. */
    public static List<ProcessIdentity> recordedProcesses(Session session) {
        return session.transcripts().stream()
                .flatMap(source -> source.facts().processes().values().stream())
                .flatMap(process -> ProcessIdentity.parse(process).stream())
                .toList();
    }

    /** Whether someone has gone on with the session outside Precedent. */
    private static boolean isWrittenAfter(SessionLog.Run run, Session session) {
        Instant end = SessionLog.timeOf(run.exit());
        return end != null && session.ended() != null && session.ended().isAfter(end.plusSeconds(2));
    }
}
