package dev.precedent.indexer.admin;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.request.Result;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.ServerLock;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a store holds.
 *
 * @param team whether a cluster is configured
 */
@JsonPropertyOrder({"sessions", "entries"})
public record Status(
        String store,
        List<AgentCount> agents,
        Sizes bytes,
        boolean watching,
        ServerLock.@Nullable Holder server,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean team)
        implements Result {

    /** Sizes in bytes. That of the transcripts is what was archived, before compression. */
    public record Sizes(long transcripts, long archive, long index) {}

    /**
     * One agent's share.
     *
     * @param gone how many of the sessions are no longer on disk */
    public record AgentCount(
            String agent,
            int sessions,
            int gone,
            long entries,
            @Nullable Instant first,
            @Nullable Instant last) {}

    public static Status of(History history, Scope scope, Store store, Redactor redactor, boolean team)
            throws IOException {
        Map<String, List<Session>> byAgent = new TreeMap<>();
        long bytes = 0;
        for (Session session : history.sessions().withoutWrappers(scope.sessions())) {
            byAgent.computeIfAbsent(session.agent(), agent -> new ArrayList<>()).add(session);
            bytes += session.sources().stream()
                    .mapToLong(source -> source.extent().length())
                    .sum();
        }
        List<AgentCount> agents = new ArrayList<>();
        for (List<Session> sessions : byAgent.values()) {
            agents.add(count(sessions, history));
        }
        return new Status(
                redactor.line(store.folder().toString()),
                agents,
                new Sizes(bytes, Disk.size(store.archive()), Disk.size(store.indexes())),
                ServerLock.isHeld(store),
                ServerLock.holder(store),
                team);
    }

    private static AgentCount count(List<Session> sessions, History history) throws IOException {
        long entries = 0;
        for (Session session : sessions) {
            entries += history.entryCount(session);
        }
        return new AgentCount(
                sessions.getFirst().agent(),
                sessions.size(),
                (int) sessions.stream()
                        .filter(session -> !session.latest().onDisk())
                        .count(),
                entries,
                sessions.stream()
                        .map(Session::started)
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                sessions.stream()
                        .map(Session::ended)
                        .filter(Objects::nonNull)
                        .max(Comparator.naturalOrder())
                        .orElse(null));
    }

    @JsonProperty
    public int sessions() {
        return agents.stream().mapToInt(AgentCount::sessions).sum();
    }

    @JsonProperty
    public long entries() {
        return agents.stream().mapToLong(AgentCount::entries).sum();
    }
}
