package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.UnarchivedFiles;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.index.MemoryIndex;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Syncs before a query: into the store if the write lock is free, and otherwise in memory. */
public final class CatchUp {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(2);
    /** The in-memory index is discarded after one query, and must fit in the heap. */
    private static final long MAX_MEMORY = 512 << 20;

    private CatchUp() {}

    /**
     * Syncs for up to two seconds, and then finishes any small merge.
     *
     * @param longest the limit for both
     * @param thorough whether to stat every file and sync for that long, which an empty store always gets
     */
    public static ReadView run(
            Workspace workspace, Duration longest, Deadline cancelled, boolean thorough, boolean indexDamaged)
            throws IOException {
        ReadView stored = ReadView.stored(workspace, thorough, indexDamaged);
        if (stored.isComplete(workspace)) {
            return stored;
        }

        Duration allowed = thorough || stored.catalog().checkpoints().isEmpty() || longest.compareTo(TIME_LIMIT) < 0
                ? longest
                : TIME_LIMIT;
        Deadline deadline = Deadline.after(allowed).or(cancelled);
        try {
            UnarchivedFiles unarchived = null;
            try {
                ReadView synced =
                        inStore(workspace, deadline, Deadline.after(longest).or(cancelled), indexDamaged);
                if (synced != null) {
                    stored.close();
                    return synced;
                }
            } catch (CorruptIndexException e) {
                throw e;
            } catch (IOException | UncheckedIOException | AlreadyClosedException | LinkageError unwritable) {
                // A read-only or full store must not prevent an answer.
                unarchived = WriteFailures.of(stored.remaining(), unwritable);
            }

            return stored.remaining().isEmpty()
                    ? stored
                    : inMemory(workspace, stored, deadline, memoryLimit(), 1).with(unarchived);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(stored);
            throw e;
        }
    }

    public static ReadView withoutWriting(Workspace workspace, Deadline deadline) throws IOException {
        ReadView stored = ReadView.stored(workspace, true, false);
        try {
            return stored.remaining().isEmpty() ? stored : inMemory(workspace, stored, deadline, memoryLimit(), 1);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(stored);
            throw e;
        }
    }

    private static long memoryLimit() {
        return Math.min(MAX_MEMORY, Runtime.getRuntime().maxMemory() / 2);
    }

    /** Returns null if another writer holds the lock; that writer will archive the changes. */
    private static @Nullable ReadView inStore(
            Workspace workspace, Deadline deadline, Deadline mergeDeadline, boolean indexDamaged) throws IOException {
        try (StoreLock lock = StoreLock.tryAcquire(workspace.store(), StoreLock.Purpose.WRITE)) {
            if (lock == null) {
                return null;
            }
            try (StoreWriter writer = StoreWriter.open(workspace, indexDamaged)) {
                return ReadView.after(workspace, writer.catchUp(SyncOptions.beforeQuery(deadline), mergeDeadline));
            }
        }
    }

    /** A second run indexes the unfinished last lines of idle files, which the first run finds. */
    static ReadView inMemory(Workspace workspace, ReadView stored, Deadline deadline, long maxBytes, int runs)
            throws IOException {
        try (MemoryIndex index = new MemoryIndex(stored.reader(), stored.catalog())) {

            ReadOnlyLogs logs = new ReadOnlyLogs(new Archive(workspace.store()), stored.catalog());
            Deadline limits = deadline.or(() -> index.size() + logs.size() > maxBytes);
            SyncRun sync = new SyncRun(
                    index,
                    logs,
                    workspace.policy(),
                    SyncOptions.beforeQuery(limits),
                    workspace.clock(),
                    workspace.progress());
            SyncResult result = sync.run(workspace, () -> {});
            for (int done = 1; done < runs; done++) {
                result = sync.run(workspace, () -> {});
            }
            Catalog catalog = index.catalog();
            return new ReadView(
                    index.reader(),
                    catalog,
                    logs,
                    workspace.plan(result.listing(), catalog),
                    result.failures(),
                    stored.needsRebuild(),
                    null,
                    () -> IOUtils.close(logs, stored));
        }
    }
}
