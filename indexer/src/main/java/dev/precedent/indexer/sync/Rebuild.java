package dev.precedent.indexer.sync;

import dev.precedent.core.history.Catalog;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.FileMark;
import dev.precedent.indexer.archive.Archive;
import dev.precedent.indexer.index.DiskIndex;
import dev.precedent.indexer.index.Snapshot;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Builds the index anew from the archive alone, beside the live one, and swaps it in. */
public final class Rebuild {
    private Rebuild() {}

    /** Holds the write lock only at the start and the end, so syncs go on meanwhile. */
    public static void run(Workspace workspace) throws IOException {
        Store store = workspace.store();
        Archive archive = new Archive(store);
        try (StoreLock rebuilding = workspace.lock(StoreLock.Purpose.REBUILD)) {
            Path folder;
            try (StoreLock writing = workspace.lock(StoreLock.Purpose.WRITE)) {
                store.removeOtherIndexes();
                StoreWriter.open(workspace, Snapshot.isDamaged(store)).close();
                folder = store.newIndex();
            }
            try (DiskIndex index = DiskIndex.create(folder)) {
                replay(workspace, archive, index);
                index.finishMerges(Deadline.NONE);
                try (StoreLock writing = workspace.lock(StoreLock.Purpose.WRITE)) {
                    Catalog live;
                    try (StoreWriter writer = StoreWriter.open(workspace, false)) {
                        live = writer.catalog();
                    }
                    replay(workspace, archive, index);
                    keepMarks(live, index);
                    store.makeCurrent(folder);
                }
            }
        }
    }

    private static void replay(Workspace workspace, Archive archive, DiskIndex index) throws IOException {
        Reconciliation.run(archive, index, (key, known) -> archive.peek(key));
        new Pass(
                        index,
                        new ReadOnlyLogs(workspace.store()),
                        workspace.policy(),
                        PassOptions.WHOLE,
                        workspace.clock(),
                        workspace.progress())
                .replay();
    }

    /** Marks only save looking at files again. One is kept unless the old index knew more of its file than the new. */
    private static void keepMarks(Catalog live, DiskIndex index) throws IOException {
        Catalog rebuilt = Catalog.of(index.reader());
        Set<String> doubtful = new HashSet<>();
        for (Checkpoint old : live.checkpoints()) {
            Checkpoint fresh = rebuilt.checkpoint(old.key());
            if (fresh == null || !fresh.extent().equals(old.extent())) {
                doubtful.add(old.source().path());
            }
        }
        for (FileMark mark : live.marks()) {
            if (!doubtful.contains(mark.path())) {
                index.put(mark);
            }
        }
        index.commit();
    }
}
