package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.EntryReader;
import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.index.Index;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Updates checkpoints to match the archive, so that a sync indexes whatever is missing. */
final class CheckpointReconciler {
    interface Inspector {
        Archive.@Nullable FileInfo of(SourceKey key, @Nullable Checkpoint known) throws IOException;
    }

    private CheckpointReconciler() {}

    /** A file that cannot be opened keeps its checkpoint. */
    private static Archive.@Nullable FileInfo inspect(Inspector inspector, SourceKey key, @Nullable Checkpoint known)
            throws IOException {
        try {
            return inspector.of(key, known);
        } catch (UnreadableException cannotBeOpened) {
            return null;
        }
    }

    static void run(Archive archive, Index index, Inspector inspector) throws IOException {
        Catalog catalog = index.catalog();
        EntryReader entries = new EntryReader(index.reader(), SliceResolver.NONE);
        for (SourceKey key : archive.keys()) {
            Checkpoint known = catalog.checkpoint(key);
            Archive.FileInfo info = inspect(inspector, key, known);
            if (info == null || (known != null && known.equals(known.with(info.source(), info.extent())))) {
                continue;
            }
            if (known == null || info.extent().length() < known.extent().length()) {
                index.remove(key);
                index.put(Checkpoint.start(info.source(), info.extent()), new AdapterState());
            } else {
                index.put(known.with(info.source(), info.extent()), entries.stateOf(key));
            }
            index.removeStamp(info.source().path());
        }
        index.commit();
    }
}
