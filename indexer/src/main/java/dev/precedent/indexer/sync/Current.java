package dev.precedent.indexer.sync;

import dev.precedent.core.history.Catalog;
import dev.precedent.core.history.Originals;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Unarchived;
import dev.precedent.indexer.archive.Archive;
import dev.precedent.indexer.index.Snapshot;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * History as current as it could be made, and what it still lacks.
 *
 * @param failures the files that could not be read, by path
 * @param lost whether the archive holds history that is in no usable index
 */
public record Current(
        IndexReader reader,
        Catalog catalog,
        Originals originals,
        Plan remaining,
        Map<String, Gap> failures,
        boolean lost,
        @Nullable Unarchived unarchived,
        Closeable resources)
        implements Closeable {

    /** The stored index as it is. */
    public static Current stored(Workspace workspace, boolean thorough, boolean distrustIndex) throws IOException {
        workspace.warmth().expectScan(workspace.discovery());
        Snapshot snapshot = distrustIndex ? Snapshot.empty(true) : workspace.snapshot();
        try {
            // Scanned after the index was opened, so that the index cannot be the newer of the two.
            Plan plan = workspace.plan(workspace.scan(thorough), snapshot.catalog());
            return of(workspace, snapshot, plan, Map.of());
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(snapshot);
            throw e;
        }
    }

    /** The stored index just after a pass. The caller still holds the write lock. */
    public static Current after(Workspace workspace, PassResult pass) throws IOException {
        Snapshot snapshot = workspace.snapshot();
        return of(workspace, snapshot, workspace.plan(pass.listing(), snapshot.catalog()), pass.failures());
    }

    private static Current of(Workspace workspace, Snapshot snapshot, Plan remaining, Map<String, Gap> failures) {
        ReadOnlyLogs logs = new ReadOnlyLogs(new Archive(workspace.store()), snapshot.catalog());
        return new Current(
                snapshot.reader(),
                snapshot.catalog(),
                logs,
                remaining,
                failures,
                snapshot.lost(),
                null,
                () -> IOUtils.close(logs, snapshot));
    }

    Current with(@Nullable Unarchived other) {
        return new Current(reader, catalog, originals, remaining, failures, lost, other, resources);
    }

    /** Whether no writer would find anything to do. */
    public boolean isComplete(Workspace workspace) {
        return remaining.isEmpty() && !lost && !workspace.needsRecovery();
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }
}
