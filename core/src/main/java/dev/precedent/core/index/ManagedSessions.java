package dev.precedent.core.index;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.Source;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the logs of managed sessions with the sessions of one snapshot of the index. */
public final class ManagedSessions {
    /** Transcripts round their times, and may have been written by another user's process. */
    private static final Duration CLOCK_TOLERANCE = Duration.ofSeconds(5);

    static final ManagedSessions NONE = new ManagedSessions(Map.of());

    /** Until the agent has written a transcript, the key is a session that is made up from the log. */
    private final Map<Session, SessionLog> logs;

    private ManagedSessions(Map<Session, SessionLog> logs) {
        this.logs = logs;
    }

    static ManagedSessions of(List<SessionLog> all, Sessions sessions, EntryReader entries) throws IOException {
        Map<Session, SessionLog> logs = new LinkedHashMap<>();
        for (SessionLog log : all) {
            Session written = sessions.withId(log.agent(), log.agentId());
            Session session = written != null ? written : byMarker(log, sessions, entries);
            logs.putIfAbsent(session != null ? session : unwritten(log), log);
        }
        return new ManagedSessions(logs);
    }

    /** Finds the session of an agent that chose its own id. A fork has the marker too, but started later. */
    private static @Nullable Session byMarker(SessionLog log, Sessions sessions, EntryReader entries)
            throws IOException {
        Instant woken = log.ofType("wake").findFirst().map(SessionLog::timeOf).orElse(null);
        if (woken == null || !log.agentId().equals(log.id())) {
            return null;
        }
        List<Session> later = sessions.all().stream()
                .filter(session -> session.agent().equals(log.agent())
                        && session.parentId() == null
                        && session.started() != null
                        && session.started().isAfter(woken.minus(CLOCK_TOLERANCE)))
                .sorted(comparing(session -> requireNonNull(session.started())))
                .toList();
        for (Session session : later) {
            if (hasMarker(session, log, entries)) {
                return session;
            }
        }
        return null;
    }

    /** Only injected text counts, since a person or a tool may quote the marker. */
    public static boolean hasMarker(Session session, SessionLog log, EntryReader entries) throws IOException {
        for (Checkpoint source : session.transcripts()) {
            for (EntryRow row : entries.rowsOf(source.key())) {
                if (row.role() == Role.SYSTEM && entries.load(row).text().contains(log.marker())) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Session unwritten(SessionLog log) {
        Instant made = SessionLog.timeOf(log.header());
        Checkpoint source = Checkpoint.start(new Source(log.sourceName(), 0, log.file(), null), Extent.EMPTY);
        return new Session(
                log.key(),
                log.agent(),
                log.agentId(),
                "",
                SessionKind.INTERACTIVE,
                log.folder(),
                null,
                log.name(),
                true,
                null,
                null,
                made,
                made,
                List.of(),
                Counts.ZERO,
                List.of(source),
                List.of());
    }

    public Set<Session> all() {
        return logs.keySet();
    }

    public Optional<SessionLog> logOf(Session session) {
        return Optional.ofNullable(logs.get(session));
    }

    public @Nullable String nameOf(Session session) {
        return logOf(session).map(SessionLog::name).orElse(null);
    }

    /** Finds sessions by their name in any letter case, or by the key or an id of their log. */
    List<Session> named(String name) {
        return logs.entrySet().stream()
                .filter(entry -> Stream.of(
                                entry.getValue().name(),
                                entry.getValue().id(),
                                entry.getValue().agentId(),
                                entry.getValue().key().toString())
                        .anyMatch(name::equalsIgnoreCase))
                .map(Map.Entry::getKey)
                .toList();
    }
}
