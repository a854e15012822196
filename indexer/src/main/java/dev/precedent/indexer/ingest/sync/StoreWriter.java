package dev.precedent.indexer.ingest.sync;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.History;
import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.KnownProjects;
import dev.precedent.indexer.store.SessionLogs;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.archive.FormatUpgrade;
import dev.precedent.indexer.store.archive.Quarantine;
import dev.precedent.indexer.store.index.Corruption;
import dev.precedent.indexer.store.index.DiskIndex;
import dev.precedent.indexer.store.index.IndexSnapshot;
import dev.precedent.indexer.store.index.OldIndexes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes to a store. Opening it runs crash recovery. The caller holds the write lock. */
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

    /** Opens or creates the store. With {@code indexDamaged}, it first verifies the index's checksums. */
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

    /** Null if the index is missing, damaged or outdated. Other failures throw, so that the index is kept. */
    private static @Nullable DiskIndex openCurrent(Workspace workspace) throws IOException {
        Path folder = workspace.store().currentIndex();
        try {
            return folder == null || !Files.isDirectory(folder)
                    ? null
                    : DiskIndex.open(folder, workspace.cache().readers());
        } catch (IOException | IllegalArgumentException e) {
            if (!Corruption.isCauseOf(e)) {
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

    /** The new index starts with every source pending, so answers report that they are incomplete. */
    private void replaceIndex(Path fresh) throws IOException {
        try (OldIndexes old = OldIndexes.open(store)) {
            new ArchiveRepairs(archive, index).beforeReplacing(old);
        }
        reconcile(false);
        store.makeCurrent(fresh);
    }

    /** Verifies and repairs every archive file, and updates the checkpoints to match. */
    public void verifyArchive() throws IOException {
        new ArchiveRepairs(archive, index).all();
        reconcile(false);
    }

    /** A replaced index is kept until the new one covers the whole archive. */
    private void removeOldIndexesIfDone() throws IOException {
        if (hasOtherIndexes() && catalog().unfinished().stream().noneMatch(Checkpoint::isBehind)) {
            removeAbandonedIndexes();
        }
    }

    /** Applies {@link Archive#recover} to every file, and updates the checkpoints to match. */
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

    /** Returns false while a rebuild runs, or another index is in use or may hold the last copy of a source. */
    private boolean removeAbandonedIndexes() throws IOException {
        try (StoreLock idle = StoreLock.tryAcquire(store, StoreLock.Purpose.REBUILD)) {
            return idle != null && onlyInOtherIndex(Tombstones.of(store)).isEmpty() && store.removeOtherIndexes();
        }
    }

    /**
     * Removes the other indexes, or fails if one may hold the last copy of a source that is not to be forgotten. The
     * caller also holds the rebuild lock.
     */
    public void removeOtherIndexes(Tombstones forgotten) throws IOException {
        Optional<SourceKey> source = onlyInOtherIndex(forgotten);
        if (source.isPresent()) {
            throw oldIndexKept(source.get());
        }
        store.removeOtherIndexes();
    }

    static PrecedentException oldIndexKept(SourceKey source) {
        return new PrecedentException(
                PrecedentException.Kind.STORE_DAMAGED,
                "The archive of %s cannot be read whole, so the old index was kept. Run precedent doctor."
                        .formatted(source));
    }

    /** A source whose entries can be read neither from this index nor from the archive, if there is another index. */
    private Optional<SourceKey> onlyInOtherIndex(Tombstones forgotten) throws IOException {
        return !hasOtherIndexes()
                ? Optional.empty()
                : catalog().unfinished().stream()
                        .filter(source -> source.isBehind() && !forgotten.covers(source))
                        .map(Checkpoint::key)
                        .filter(key -> !Disk.isReadableFile(archive.path(key)))
                        .findFirst();
    }

    private boolean hasOtherIndexes() throws IOException {
        // One child is the file CURRENT.
        return Disk.children(store.indexes()).size() > 2;
    }

    public SyncResult sync(SyncOptions options) throws IOException {
        return sync(options, options.deadline());
    }

    /** For a query, which leaves large merges to {@code sync} and the server. */
    SyncResult catchUp(SyncOptions options, Deadline mergeDeadline) throws IOException {
        index.mergeOnlySmallSegments();
        return sync(options, mergeDeadline);
    }

    /** Syncs, then waits until {@code mergeDeadline} for running merges, which closing would abort. */
    public SyncResult sync(SyncOptions options, Deadline mergeDeadline) throws IOException {
        if (options.verify()) {
            store.set(Store.Marker.UPGRADING);
            verifyArchive();
        }
        SyncResult result = newRun(options).run(workspace, () -> store.set(Store.Marker.SYNCING));
        store.clear(Store.Marker.SYNCING);
        removeOldIndexesIfDone();
        new Quarantine(store).removeRedundant();
        index.finishMerges(mergeDeadline);
        return result;
    }

    /** Erases restored sources that turn out, once indexed, to belong to a forgotten session. */
    public void eraseForgotten() throws IOException {
        if (store.has(Store.Marker.FORGETTING)
                || catalog().checkpoints().stream().anyMatch(Tombstones.of(store)::covers)) {
            store.set(Store.Marker.FORGETTING);
            erase();
        }
    }

    /** Can take long, so the sync before a query leaves it to others. */
    public void finishUpgrade(Deadline stop) throws IOException {
        new FormatUpgrade(archive).run(stop);
    }

    /** Indexes pending archive bytes, without scanning for transcripts. */
    public void replay() throws IOException {
        newRun(SyncOptions.NO_DEADLINE).replay();
    }

    private SyncRun newRun(SyncOptions options) throws IOException {
        return new SyncRun(index, archive, workspace.policy(), options, workspace.clock(), workspace.progress());
    }

    /** Erases every source that a tombstone covers. Idempotent, so crash recovery can rerun it.
     *
     * @return an unreadable archive file, if shared pieces had to stay because it may refer to them
     */
    public Optional<Path> erase() throws IOException {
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
        new SessionLogs(store).removeForgotten(tombstones);
        KnownProjects.update(store, catalog());
        Optional<Path> unreadable = archive.shared().removeUnused();
        if ((!hasOtherIndexes() || removeAbandonedIndexes()) && unreadable.isEmpty() && !index.hasUndeletedFiles()) {
            store.clear(Store.Marker.FORGETTING);
        }
        return unreadable;
    }

    public Catalog catalog() {
        return index.catalog();
    }

    /** Valid until the next change. Cannot resolve text that is stored as slices. */
    public History history() throws IOException {
        return History.of(index.reader(), catalog(), SliceResolver.NONE).with(new SessionLogs(store)::all);
    }

    @Override
    public void close() throws IOException {
        index.close();
    }
}
