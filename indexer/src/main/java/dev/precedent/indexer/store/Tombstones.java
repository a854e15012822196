package dev.precedent.indexer.store;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.index.Session;
import dev.precedent.core.index.SessionLog;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceName;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names of forgotten sessions and their sources, which must not be stored again. */
public record Tombstones(Set<String> lines) {
    public static Tombstones of(Store store) throws IOException {
        return parse(Disk.read(store.tombstones()));
    }

    public static Tombstones parse(String text) {
        return new Tombstones(
                text.isEmpty()
                        ? Set.of()
                        : text.lines().filter(line -> !line.isBlank()).collect(toSet()));
    }

    /** The session id covers future files; the source names cover files without that id. */
    public static Tombstones of(Collection<Session> sessions) {
        Set<String> lines = new HashSet<>();
        for (Session session : sessions) {
            lines.add(session(session.agent(), session.id(), session.subagent()));
            for (Checkpoint source : session.sources()) {
                SourceName name = source.source().name();
                lines.add(source(name));
                if (name.isDistinctive() && !name.session().isEmpty()) {
                    lines.add(session(name.agent(), name.session(), name.subagent()));
                }
            }
        }
        return new Tombstones(lines);
    }

    public static Tombstones ofLogs(Collection<SessionLog> logs) {
        return new Tombstones(
                logs.stream().map(log -> session(log.agent(), log.id(), "")).collect(toSet()));
    }

    public boolean isEmpty() {
        return lines.isEmpty();
    }

    public boolean covers(SourceName name) {
        return !lines.isEmpty() && (lines.contains(source(name)) || covers(name, name.session()));
    }

    public boolean covers(Checkpoint checkpoint) {
        String id = checkpoint.facts().session();
        return covers(checkpoint.source().name())
                || (id != null && covers(checkpoint.source().name(), id));
    }

    private boolean covers(SourceName name, String id) {
        return coversSession(name.agent(), id, name.subagent());
    }

    public boolean covers(SessionLog log) {
        return coversSession(log.agent(), log.id()) || coversSession(log.agent(), log.agentId());
    }

    public boolean coversSession(String agent, @Nullable String id) {
        return id != null && lines.contains(session(agent, id, ""));
    }

    /** A subagent is forgotten with its parent. */
    public boolean coversSession(String agent, String id, String subagent) {
        return lines.contains(session(agent, id, "")) || lines.contains(session(agent, id, subagent));
    }

    /** The keys of the first generations of the forgotten sources, which is what a session is known by. */
    public Set<SourceKey> keys() {
        return lines.stream()
                .map(line -> line.split(" ", 3))
                .filter(words -> words.length == 3 && words[0].equals("source"))
                .map(words -> SourceKey.of(SourceName.transcript(words[1], words[2], "", SourceName.Format.LINES), 0))
                .collect(toSet());
    }

    public boolean coversAnyOf(String agent) {
        return lines.stream().anyMatch(line -> line.startsWith(session(agent, "", "")));
    }

    public boolean isDamaged() {
        return lines.stream().anyMatch(line -> !line.matches("(?s)(session|source) \\w+ .*"));
    }

    public Tombstones plus(Tombstones other) {
        return new Tombstones(
                Stream.concat(lines.stream(), other.lines.stream()).collect(toSet()));
    }

    /** Drops the tombstones that would erase any part of these sessions. */
    public Tombstones excluding(Collection<Session> sessions) {
        Set<String> rest = new HashSet<>(lines);
        rest.removeAll(of(sessions).lines);
        sessions.forEach(session -> rest.remove(session(session.agent(), session.id(), "")));
        return new Tombstones(rest);
    }

    public String text() {
        return lines.stream().sorted().map(line -> line + "\n").collect(joining());
    }

    public void save(Store store) throws IOException {
        Disk.replace(store.tombstones(), text());
    }

    private static String session(String agent, String id, String subagent) {
        return line("session", agent, subagent.isEmpty() ? id : id + "/" + subagent);
    }

    private static String source(SourceName name) {
        return line("source", name.agent(), name.name());
    }

    private static String line(String kind, String agent, String name) {
        return String.join(" ", kind, agent, name).replace('\n', ' ').replace('\r', ' ');
    }
}
