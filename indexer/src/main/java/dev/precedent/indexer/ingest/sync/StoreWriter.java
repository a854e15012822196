package dev.precedent.indexer.ingest.sync;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.History;
import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.archive.Quarantine;
import dev.precedent.indexer.store.index.Corruption;
import dev.precedent.indexer.store.index.DiskIndex;
import dev.precedent.indexer.store.index.IndexSnapshot;
import dev.precedent.indexer.store.index.OldIndex;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** A store, open for writing. Opening it finishes whatever a crash cut short. The caller holds the write lock. */
public final class StoreWriter implements Closeable {
    private final Workspace workspace;
    private final Store store;
    private final Archive archive;
    private final DiskIndex index;

    private StoreWriter(Workspace workspace, DiskIndex index) {
        this.workspace = workspace;
        this.index = index;
        store = workspace.store();
        archive = new Archive(store);
    }

    /**
     * Opens the store, and makes it if there is none.
     *
     * @param indexDamaged whether the index has seemed damaged, in which case all its checksums are tested */
    public static StoreWriter open(Workspace workspace, boolean indexDamaged) throws IOException {
        Store store = workspace.store();
        store.requireCompatible();
        store.create();
        DiskIndex usable = indexDamaged && IndexSnapshot.isDamaged(store) ? null : openCurrent(workspace);
        Path fresh = usable == null ? store.newIndex() : null;
        StoreWriter writer = new StoreWriter(
                workspace,
                usable != null
                        ? usable
                        : DiskIndex.create(
                                requireNonNull(fresh), workspace.cache().readers()));
        try {
            writer.recover(fresh);
            return writer;
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(writer);
            throw e;
        }
    }

    /** Null if there is none, or it is damaged or outdated. Any other failure is no reason to throw an index away. */
    private static @Nullable DiskIndex openCurrent(Workspace workspace) throws IOException {
        Path folder = workspace.store().currentIndex();
        try {
            return folder == null || !Files.isDirectory(folder)
                    ? null
                    : DiskIndex.open(folder, workspace.cache().readers());
        } catch (IOException | IllegalArgumentException e) {
            if (!Corruption.explains(e)) {
                throw e;
            }
            return null;
        }
    }

    private void recover(@Nullable Path freshIndex) throws IOException {
        if (freshIndex != null || store.has(Store.Marker.SYNCING)) {
            if (freshIndex != null && !archive.keys().isEmpty()) {
                workspace
                        .progress()
                        .notice("the index is missing, damaged or outdated; rebuilding it from the archive");
            }
            if (freshIndex == null) {
                new ArchiveRepairs(archive, index).afterCrash();
                reconcile(true);
            } else {
                replaceIndex(freshIndex);
            }
            Disk.deleteTree(store.staging());
            store.clear(Store.Marker.SYNCING);
        }
        if (store.has(Store.Marker.FORGETTING)) {
            erase();
        } else {
            removeOldIndexesIfDone();
        }
    }

    /** The new index starts with every source still to be read, so answers say that they are incomplete. */
    private void replaceIndex(Path fresh) throws IOException {
        try (OldIndex old = OldIndex.open(store)) {
            new ArchiveRepairs(archive, index).beforeReplacing(old);
        }
        reconcile(false);
        store.makeCurrent(fresh);
    }

    /** Checks every archive file in full, repairs what it can, and tells the index what the archive holds. */
    public void verifyArchive() throws IOException {
        new ArchiveRepairs(archive, index).all();
        reconcile(false);
    }

    /** An index that was replaced stays until the new one has read all of the archive. */
    private void removeOldIndexesIfDone() throws IOException {
        if (Disk.children(store.indexes()).size() > 2
                && catalog().unfinished().stream().noneMatch(Checkpoint::isBehind)) {
            removeAbandonedIndexes();
        }
    }

    /**
     * Cuts torn writes from the archive, and tells the index what it holds.
     *
     * @param indexIsComplete whether the index has seen every byte that the archive ever made durable */
    private void reconcile(boolean indexIsComplete) throws IOException {
        archive.removeTempFiles();
        Tombstones tombstones = Tombstones.of(store);
        CheckpointReconciler.run(
                archive,
                index,
                (key, known) -> known != null && tombstones.covers(known)
                        ? null
                        : archive.recover(key, known, indexIsComplete));
    }

    /** Tells whether no other index is left; one is while a rebuild runs. */
    private boolean removeAbandonedIndexes() throws IOException {
        try (StoreLock idle = StoreLock.tryAcquire(store, StoreLock.Purpose.REBUILD)) {
            if (idle != null) {
                store.removeOtherIndexes();
            }
            return idle != null;
        }
    }

    public SyncResult sync(SyncOptions options) throws IOException {
        return sync(options, options.deadline());
    }

    /**
     * Runs a pass.
     *
     * @param merging until when to let merges run on, so that their work is not lost */
    public SyncResult sync(SyncOptions options, Deadline mergeDeadline) throws IOException {
        if (options.verify()) {
            verifyArchive();
        }
        SyncResult result = newRun(options).run(workspace, () -> store.set(Store.Marker.SYNCING));
        store.clear(Store.Marker.SYNCING);
        removeOldIndexesIfDone();
        new Quarantine(store).removeRedundant();
        index.finishMerges(mergeDeadline);
        return result;
    }

    /** Erases what a restore brought in and only its records show to be part of a forgotten session. */
    public void eraseForgotten() throws IOException {
        if (catalog().checkpoints().stream().anyMatch(Tombstones.of(store)::covers)) {
            store.set(Store.Marker.FORGETTING);
            erase();
        }
    }

    /** Indexes what the archive holds, without looking at any transcript. */
    public void replay() throws IOException {
        newRun(SyncOptions.WHOLE).replay();
    }

    private SyncRun newRun(SyncOptions options) throws IOException {
        return new SyncRun(index, archive, workspace.policy(), options, workspace.clock(), workspace.progress());
    }

    /** Erases every source that a tombstone covers. Each step may be repeated, so an interrupted run is run again. */
    public void erase() throws IOException {
        Tombstones tombstones = Tombstones.of(store);
        archive.removeTempFiles();
        Disk.deleteTree(store.staging());
        for (Checkpoint source : catalog().checkpoints()) {
            if (tombstones.covers(source)) {
                archive.delete(source.key());
                index.remove(source.key());
                index.removeStamp(source.source().path());
            }
        }
        index.eraseDeleted();
        if (Disk.children(store.indexes()).size() <= 2 || removeAbandonedIndexes()) {
            store.clear(Store.Marker.FORGETTING);
        }
    }

    public Catalog catalog() {
        return index.catalog();
    }

    /** Good until the next change, and for all but the text of entries. */
    public History history() throws IOException {
        return History.of(index.reader(), catalog(), SliceResolver.NONE);
    }

    @Override
    public void close() throws IOException {
        index.close();
    }
}
