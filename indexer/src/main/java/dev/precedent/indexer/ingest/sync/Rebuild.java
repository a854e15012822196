package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.FileStamp;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.index.DiskIndex;
import dev.precedent.indexer.store.index.ReaderCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Builds a new index from the archive, beside the live one, and swaps it in. */
public final class Rebuild {
    private Rebuild() {}

    /** Holds the write lock only at the start and end, so syncs can run meanwhile. */
    public static void run(Workspace workspace) throws IOException {
        Store store = workspace.store();
        Archive archive = new Archive(store);
        try (StoreLock rebuilding = workspace.lock(StoreLock.Purpose.REBUILD)) {
            Path folder;
            try (StoreLock writing = workspace.lock(StoreLock.Purpose.WRITE);
                    StoreWriter writer = StoreWriter.open(workspace, true)) {
                // Repairs first, since they may need any of the indexes.
                writer.verifyArchive();
                writer.removeOtherIndexes(Tombstones.of(store));
                folder = store.newIndex();
            }
            try (ReaderCache readers = new ReaderCache(false);
                    DiskIndex index = DiskIndex.create(folder, readers)) {
                replay(workspace, archive, index);
                index.finishMerges(Deadline.never());
                try (StoreLock writing = workspace.lock(StoreLock.Purpose.WRITE)) {
                    Catalog live;
                    try (StoreWriter writer = StoreWriter.open(workspace, false)) {
                        live = writer.catalog();
                    }
                    replay(workspace, archive, index);
                    Catalog rebuilt = index.catalog();
                    requireNothingLost(live, rebuilt);
                    copyStamps(live, rebuilt, index);
                    store.makeCurrent(folder);
                    store.removeOtherIndexes();
                }
            }
        }
    }

    private static void replay(Workspace workspace, Archive archive, DiskIndex index) throws IOException {
        CheckpointReconciler.run(archive, index, (key, known) -> archive.peek(key));
        new SyncRun(
                        index,
                        new ReadOnlyLogs(archive, Catalog.EMPTY),
                        workspace.policy(),
                        SyncOptions.NO_DEADLINE,
                        workspace.clock(),
                        workspace.progress())
                .replay();
    }

    /** The archive was just repaired, so this catches only unopenable files and newer damage. */
    private static void requireNothingLost(Catalog live, Catalog rebuilt) {
        for (Checkpoint old : live.checkpoints()) {
            Checkpoint fresh = rebuilt.checkpoint(old.key());
            boolean lostData = fresh == null
                    || fresh.extent().length() < old.extent().length()
                    || (fresh.facts().hasDamage() && !old.facts().hasDamage() && !old.isBehind());
            if (lostData && old.facts().counts().entries() > 0) {
                throw StoreWriter.oldIndexKept(old.key());
            }
        }
    }

    /** Stamps only avoid rereading files. Those of sources whose extent differs in the new index are dropped. */
    private static void copyStamps(Catalog live, Catalog rebuilt, DiskIndex index) throws IOException {
        Set<String> outdated = new HashSet<>();
        for (Checkpoint old : live.checkpoints()) {
            Checkpoint fresh = rebuilt.checkpoint(old.key());
            if (fresh == null || !fresh.extent().equals(old.extent())) {
                outdated.add(old.source().path());
            }
        }
        for (FileStamp stamp : live.stamps()) {
            if (!outdated.contains(stamp.path())) {
                index.put(stamp);
            }
        }
        index.commit();
    }
}
