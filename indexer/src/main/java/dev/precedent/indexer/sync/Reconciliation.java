package dev.precedent.indexer.sync;

import dev.precedent.core.adapter.State;
import dev.precedent.core.history.Catalog;
import dev.precedent.core.history.Entries;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.schema.Quotations;
import dev.precedent.indexer.archive.Archive;
import dev.precedent.indexer.index.Index;
import dev.precedent.indexer.tail.UnreadableException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Makes an index's checkpoints agree with the archive. Afterwards, what it lacks is simply "behind". */
final class Reconciliation {
    /** Says what an archive file holds. */
    interface Survey {
        Archive.@Nullable Holding of(SourceKey key, @Nullable Checkpoint known) throws IOException;
    }

    private Reconciliation() {}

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
        Entries entries = new Entries(index.reader(), Quotations.NONE);
        for (SourceKey key : archive.keys()) {
            Checkpoint known = catalog.checkpoint(key);
            Archive.Holding holding = surveyed(survey, key, known);
            if (holding == null || (known != null && known.equals(known.with(holding.source(), holding.extent())))) {
                continue;
            }
            if (known == null || holding.extent().length() < known.extent().length()) {
                index.remove(key);
                index.put(Checkpoint.start(holding.source(), holding.extent()), new State());
            } else {
                index.put(known.with(holding.source(), holding.extent()), entries.stateOf(key));
            }
            index.removeMark(holding.source().path());
        }
        index.commit();
    }
}
