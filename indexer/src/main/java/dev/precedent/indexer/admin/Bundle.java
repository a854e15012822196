package dev.precedent.indexer.admin;

import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.model.SourceKey;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The keys of the sources and logs that some sessions need in order to be read and resumed elsewhere. */
public record Bundle(Set<SourceKey> keys) {
    public static Bundle of(List<String> names, Sessions sessions) {
        List<Session> named = names.stream().map(sessions::requireAny).toList();
        Set<SourceKey> keys = new HashSet<>();
        for (Session session : named) {
            TranscriptFiles.neededToResume(session, sessions)
                    .forEach(needed -> needed.sources().forEach(source -> keys.add(source.key())));
            sessions.managed().logOf(session).ifPresent(log -> keys.add(log.key()));
        }
        return new Bundle(keys);
    }
}
