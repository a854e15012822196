package dev.precedent.core.index;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Counts the files of some sessions, and their unparsed records. */
public record FileCounts(int files, long unparsed) {
    static FileCounts of(List<Session> sessions, Predicate<Session> selected, Catalog catalog) {
        // Only a SNAPSHOT file can hold several sessions.
        Set<String> shared = new HashSet<>();
        int files = 0;
        long unparsed = 0;
        for (Session session : sessions) {
            if (session.isOwn() && selected.test(session)) {
                unparsed += session.counts().unparsed();
                for (Checkpoint checkpoint : session.sources()) {
                    Source source = checkpoint.source();
                    boolean own = source.onDisk() && source.name().format() != SourceName.Format.SNAPSHOT;
                    files += !catalog.isReplaced(source.key()) && (own || shared.add(source.path())) ? 1 : 0;
                }
            }
        }
        return new FileCounts(files, unparsed);
    }
}
