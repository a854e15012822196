package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a changed file turns out to be. */
sealed interface FileChange {
    /** It starts with all that is known of this source, here or at another path. */
    record Continuation(Checkpoint source) implements FileChange {}

    /** It is a second copy of a source that is still in its place, and holds no more. */
    record Duplicate() implements FileChange {}

    /** It is a source not seen before, which may have taken the place of another. */
    record NewSource(@Nullable SourceKey replaces) implements FileChange {}

    /** The questions about the disk that decide it. */
    interface Probe {
        boolean startsWith(Checkpoint source) throws IOException;

        boolean isLongerThan(Checkpoint source) throws IOException;

        boolean isGone(Checkpoint source);
    }

    /**
     * Classifies a file.
     *
     * @param atPath the source that was last seen at the file's path
     * @param namesakes the sources elsewhere that have the file's name
     * @param renamed the source that has gone from disk and was this very file
     */
    static FileChange of(
            @Nullable Checkpoint atPath, List<Checkpoint> sameName, @Nullable Checkpoint renamed, Probe file)
            throws IOException {
        if (atPath != null) {
            return file.startsWith(atPath) ? new Continuation(atPath) : new NewSource(atPath.key());
        }
        for (Checkpoint source : sameName) {
            boolean gone = file.isGone(source);
            if ((gone || source.extent().length() > 0) && file.startsWith(source)) {
                return gone || file.isLongerThan(source) ? new Continuation(source) : new Duplicate();
            }
        }
        if (renamed != null && renamed.extent().length() > 0 && file.startsWith(renamed)) {
            return new Continuation(renamed);
        }
        return new NewSource(sameName.stream()
                .filter(file::isGone)
                .findFirst()
                .map(Checkpoint::key)
                .orElse(null));
    }
}
