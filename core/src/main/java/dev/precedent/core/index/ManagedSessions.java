package dev.precedent.core.index;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.Source;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Joins the logs of managed sessions with the sessions of one snapshot of the index. */
public final class ManagedSessions {

    static final ManagedSessions NONE = new ManagedSessions(Map.of());

    /** Until the agent has written a transcript, the key is a session that is made up from the log. */
    private final Map<Session, SessionLog> logs;

    private ManagedSessions(Map<Session, SessionLog> logs) {
        this.logs = logs;
    }

    static ManagedSessions of(List<SessionLog> all, History history) throws IOException {
        Map<Session, SessionLog> logs = new LinkedHashMap<>();
        for (SessionLog log : all) {
            Session written = history.sessions().withId(log.agent(), log.agentId());
            Session session = written != null ? written : byMarker(log, history);
            logs.putIfAbsent(session != null ? session : unwritten(log), log);
        }
        return new ManagedSessions(logs);
    }

    /** Finds the session of an agent that chose its own id. A fork has the marker too. So may a first run that failed. */
    private static @Nullable Session byMarker(SessionLog log, History history) throws IOException {
        return marked(log, history).stream()
                .filter(session -> session.agent().equals(log.agent()) && session.parentId() == null)
                .min(Session.NEWEST_FIRST)
                .orElse(null);
    }

    /** The sessions that were given a log's marker. Only injected text counts, since a person or a tool may quote it. */
    public static Set<Session> marked(SessionLog log, History history) throws IOException {
        Query query = Queries.filtered(
                Queries.term(Schema.BOILERPLATE, log.markerWord()),
                List.of(Queries.term(Schema.ROLE, Role.SYSTEM.label())));
        return history.rowsMatching(query).stream()
                .map(row -> history.sessions().of(row.source()))
                .collect(toSet());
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
                List.of(),
                null);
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
