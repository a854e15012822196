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
 * @param entries how many are published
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
        long entries,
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
            file = line(file);
        }
    }

    public PublishedSession {
        requireNonNull(kind);
        requireNonNull(counts);
        TeamDocument.require(!sources.isEmpty());
        id = line(id);
        subagent = line(subagent);
        folder = folder == null ? null : line(folder);
        title = title == null ? null : cut(title);
        checkouts = List.copyOf(checkouts);
        models = lines(models);
        sources = List.copyOf(sources);
    }

    /** A name on one line, since messages list some without masking them one by one. */
    static String line(String text) {
        return cut(text).replace('\n', ' ');
    }

    static List<String> lines(List<String> texts) {
        return texts.stream().map(PublishedSession::line).toList();
    }

    private static String cut(String text) {
        return Unicode.wellFormed(text.substring(0, Unicode.boundary(text, MAX_FIELD_LENGTH)));
    }

    public SourceKey key() {
        return sources.getFirst().key();
    }
}
