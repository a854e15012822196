package dev.precedent.indexer.sync;

import dev.precedent.core.history.Catalog;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Unarchived;
import dev.precedent.indexer.archive.Archive;
import dev.precedent.indexer.index.MemoryIndex;
import dev.precedent.indexer.store.StoreLock;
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
    private static final Duration USUAL = Duration.ofSeconds(2);
    /** What is indexed in memory is thrown away after one answer, and must fit the heap. */
    private static final long MOST_IN_MEMORY = 512 << 20;

    private CatchUp() {}

    /**
     * Catches up for as long as a query may.
     *
     * @param timeout the time for the whole query
     * @param patient whether to spend half of that, as is done anyway for an empty store
     */
    public static Current run(
            Workspace workspace, Duration timeout, Deadline cancelled, boolean patient, boolean distrustIndex)
            throws IOException {
        Current stored = Current.stored(workspace, patient, distrustIndex);
        if (stored.isComplete(workspace)) {
            return stored;
        }
        Duration half = timeout.dividedBy(2);
        Duration allowed =
                patient || stored.catalog().checkpoints().isEmpty() || half.compareTo(USUAL) < 0 ? half : USUAL;
        Deadline deadline = Deadline.after(allowed).or(cancelled);
        try {
            Unarchived unarchived = null;
            try {
                Current synced = inStore(workspace, deadline, distrustIndex);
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
    public static Current withoutWriting(Workspace workspace, Deadline deadline) throws IOException {
        Current stored = Current.stored(workspace, true, false);
        try {
            return stored.remaining().isEmpty() ? stored : inMemory(workspace, stored, deadline, memoryLimit(), 1);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(stored);
            throw e;
        }
    }

    private static long memoryLimit() {
        return Math.min(MOST_IN_MEMORY, Runtime.getRuntime().maxMemory() / 2);
    }

    /** Null if another writer is at work, which will archive what is new. */
    private static @Nullable Current inStore(Workspace workspace, Deadline deadline, boolean distrustIndex)
            throws IOException {
        try (StoreLock lock = StoreLock.tryAcquire(workspace.store(), StoreLock.Purpose.WRITE)) {
            if (lock == null) {
                return null;
            }
            try (StoreWriter writer = StoreWriter.open(workspace, distrustIndex)) {
                return Current.after(
                        workspace, writer.sync(PassOptions.brisk(deadline, PassOptions.WHOLE.round(), Set.of())));
            }
        }
    }

    /** A second pass takes in the half lines that the first has found to be still. */
    static Current inMemory(Workspace workspace, Current stored, Deadline deadline, long most, int passes)
            throws IOException {
        try (MemoryIndex index = new MemoryIndex(stored.reader(), stored.catalog())) {

            ReadOnlyLogs logs = new ReadOnlyLogs(new Archive(workspace.store()), stored.catalog());
            Deadline limits = deadline.or(() -> index.size() + logs.size() > most);
            Pass pass = new Pass(
                    index,
                    logs,
                    workspace.policy(),
                    PassOptions.brisk(limits, PassOptions.WHOLE.round(), Set.of()),
                    workspace.clock(),
                    workspace.progress());
            PassResult result = pass.run(workspace, () -> {});
            for (int done = 1; done < passes; done++) {
                result = pass.run(workspace, () -> {});
            }
            Catalog catalog = index.catalog();
            return new Current(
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
