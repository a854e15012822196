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

/** Makes an index's checkpoints agree with the archive. Afterwards, what it lacks is simply "behind". */
final class CheckpointReconciler {
    /** Says what an archive file holds. */
    interface Survey {
        Archive.@Nullable Holding of(SourceKey key, @Nullable Checkpoint known) throws IOException;
    }

    private CheckpointReconciler() {}

    /** A file that cannot be opened leaves its source as the index has it. */
    private static Archive.@Nullable Holding surveyed(Survey survey, SourceKey key, @Nullable Checkpoint known)
            throws IOException {
        try {
            return survey.of(key, known);
        } catch (UnreadableException cannotBeOpened) {
            return null;
        }
    }

    static void run(Archive archive, Index index, Survey survey) throws IOException {
        Catalog catalog = index.catalog();
        EntryReader entries = new EntryReader(index.reader(), SliceResolver.NONE);
        for (SourceKey key : archive.keys()) {
            Checkpoint known = catalog.checkpoint(key);
            Archive.Holding holding = surveyed(survey, key, known);
            if (holding == null || (known != null && known.equals(known.with(holding.source(), holding.extent())))) {
                continue;
            }
            if (known == null || holding.extent().length() < known.extent().length()) {
                index.remove(key);
                index.put(Checkpoint.start(holding.source(), holding.extent()), new AdapterState());
            } else {
                index.put(known.with(holding.source(), holding.extent()), entries.stateOf(key));
            }
            index.removeMark(holding.source().path());
        }
        index.commit();
    }
}
