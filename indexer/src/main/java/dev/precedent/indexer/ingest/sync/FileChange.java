package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a changed file relates to the known sources. */
sealed interface FileChange {
    /** The file starts with all known bytes of this source, and may have moved. */
    record Continuation(Checkpoint source) implements FileChange {}

    /** The file is a copy of a source that is still on disk, with nothing new. */
    record Duplicate() implements FileChange {}

    /** The file is a new source, which may replace another. */
    record NewSource(@Nullable SourceKey replaces) implements FileChange {}

    /** The file system checks that classification needs. */
    interface Probe {
        boolean startsWith(Checkpoint source) throws IOException;

        boolean isLongerThan(Checkpoint source) throws IOException;

        boolean isGone(Checkpoint source);
    }

    /**
     * Classifies a file.
     *
     * @param atPath the source last seen at the file's path
     * @param sameName the sources elsewhere with the file's name
     * @param renamed the vanished source with the file's inode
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
