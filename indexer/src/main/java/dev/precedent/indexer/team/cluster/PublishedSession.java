package dev.precedent.indexer.team.cluster;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.model.Counts;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.Unicode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A masked session. The components mean what they do in {@link Session} and {@link TeamOrigin}, and times are in milliseconds.
 *
 * @param sources the first gives the session its key
 * @param version changes whenever anything that is published of the session may have
 */
public record PublishedSession(
        String id,
        String subagent,
        SessionKind kind,
        @Nullable String folder,
        boolean hasRemote,
        List<String> checkouts,
        @Nullable String title,
        boolean named,
        @Nullable String parentId,
        @Nullable Long started,
        @Nullable Long ended,
        List<String> models,
        Counts counts,
        List<Part> sources,
        long version) {
    static final int MAX_FIELD_LENGTH = 1000;

    /**
     * One source, with the keys that it has in its owner's store.
     *
     * @param current whether it is among the {@link Session#transcripts}
     */
    public record Part(
            SourceKey key,
            String file,
            long lines,
            boolean plainText,
            boolean side,
            boolean current,
            boolean onDisk,
            @Nullable SourceKey replaces) {
        public Part {
            requireNonNull(key);
            file = cut(file);
        }
    }

    public PublishedSession {
        requireNonNull(kind);
        requireNonNull(counts);
        TeamDocument.require(!sources.isEmpty());
        id = cut(id);
        subagent = cut(subagent);
        folder = folder == null ? null : cut(folder);
        title = title == null ? null : cut(title);
        checkouts = List.copyOf(checkouts);
        models = models.stream().map(PublishedSession::cut).toList();
        sources = List.copyOf(sources);
    }

    static String cut(String text) {
        return Unicode.wellFormed(text.substring(0, Unicode.boundary(text, MAX_FIELD_LENGTH)));
    }

    public SourceKey key() {
        return sources.getFirst().key();
    }
}
