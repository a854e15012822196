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
import java.util.Set;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Brings history up to date before a query: in the store if it can be written at once, else in memory. */
public final class CatchUp {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(2);
    /** What is indexed in memory is thrown away after one answer, and must fit the heap. */
    private static final long MAX_MEMORY = 512 << 20;

    private CatchUp() {}

    /**
     * Catches up for as long as a query may.
     *
     * @param timeout the time for the whole query
     * @param patient whether to spend half of that, as is done anyway for an empty store
     */
    public static ReadView run(
            Workspace workspace, Duration timeout, Deadline cancelled, boolean thorough, boolean indexDamaged)
            throws IOException {
        ReadView stored = ReadView.stored(workspace, thorough, indexDamaged);
        if (stored.isComplete(workspace)) {
            return stored;
        }
        Duration half = timeout.dividedBy(2);
        Duration allowed = thorough || stored.catalog().checkpoints().isEmpty() || half.compareTo(TIME_LIMIT) < 0
                ? half
                : TIME_LIMIT;
        Deadline deadline = Deadline.after(allowed).or(cancelled);
        try {
            UnarchivedFiles unarchived = null;
            try {
                ReadView synced = inStore(workspace, deadline, indexDamaged);
                if (synced != null) {
                    stored.close();
                    return synced;
                }
            } catch (CorruptIndexException e) {
                throw e;
            } catch (IOException | UncheckedIOException | AlreadyClosedException | LinkageError unwritable) {
                // A store that is read-only or full must not keep a question from being answered.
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

    /** Catches up in memory alone. */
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

    /** Null if another writer is at work, which will archive what is new. */
    private static @Nullable ReadView inStore(Workspace workspace, Deadline deadline, boolean indexDamaged)
            throws IOException {
        try (StoreLock lock = StoreLock.tryAcquire(workspace.store(), StoreLock.Purpose.WRITE)) {
            if (lock == null) {
                return null;
            }
            try (StoreWriter writer = StoreWriter.open(workspace, indexDamaged)) {
                return ReadView.after(
                        workspace,
                        writer.sync(SyncOptions.timeLimited(deadline, SyncOptions.WHOLE.commitInterval(), Set.of())));
            }
        }
    }

    /** A second pass takes in the half lines that the first has found to be still. */
    static ReadView inMemory(Workspace workspace, ReadView stored, Deadline deadline, long maxBytes, int runs)
            throws IOException {
        try (MemoryIndex index = new MemoryIndex(stored.reader(), stored.catalog())) {

            ReadOnlyLogs logs = new ReadOnlyLogs(new Archive(workspace.store()), stored.catalog());
            Deadline limits = deadline.or(() -> index.size() + logs.size() > maxBytes);
            SyncRun sync = new SyncRun(
                    index,
                    logs,
                    workspace.policy(),
                    SyncOptions.timeLimited(limits, SyncOptions.WHOLE.commitInterval(), Set.of()),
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
                    stored.lost(),
                    null,
                    () -> IOUtils.close(logs, stored));
        }
    }
}
