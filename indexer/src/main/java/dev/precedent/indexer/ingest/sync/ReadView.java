package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.OriginalRecords;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.UnarchivedFiles;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.index.IndexSnapshot;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The index that a query reads, with the sync work that remains.
 *
 * @param failures the unreadable files, by path
 * @param needsRebuild whether the archive holds history that is in no usable index
 */
public record ReadView(
        IndexReader reader,
        Catalog catalog,
        OriginalRecords originals,
        SyncPlan remaining,
        Map<String, Gap> failures,
        boolean needsRebuild,
        @Nullable UnarchivedFiles unarchived,
        Closeable resources)
        implements Closeable {

    /** Opens the stored index without syncing. */
    public static ReadView stored(Workspace workspace, boolean thorough, boolean indexDamaged) throws IOException {
        workspace.cache().prefetchScan(workspace.discovery());
        IndexSnapshot snapshot = indexDamaged ? IndexSnapshot.empty(true) : workspace.snapshot();
        try {
            // The listing must be no older than the index.
            SyncPlan plan = workspace.plan(workspace.scan(thorough), snapshot.catalog());
            return of(workspace, snapshot, plan, Map.of());
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(snapshot);
            throw e;
        }
    }

    /** Opens the stored index after a sync. The caller still holds the write lock. */
    public static ReadView after(Workspace workspace, SyncResult result) throws IOException {
        IndexSnapshot snapshot = workspace.snapshot();
        return of(workspace, snapshot, workspace.plan(result.listing(), snapshot.catalog()), result.failures());
    }

    private static ReadView of(
            Workspace workspace, IndexSnapshot snapshot, SyncPlan remaining, Map<String, Gap> failures) {
        ReadOnlyLogs logs = new ReadOnlyLogs(new Archive(workspace.store()), snapshot.catalog());
        return new ReadView(
                snapshot.reader(),
                snapshot.catalog(),
                logs,
                remaining,
                failures,
                snapshot.needsRebuild(),
                null,
                () -> IOUtils.close(logs, snapshot));
    }

    ReadView with(@Nullable UnarchivedFiles other) {
        return new ReadView(reader, catalog, originals, remaining, failures, needsRebuild, other, resources);
    }

    /** Whether a sync would have nothing to do. */
    boolean isComplete(Workspace workspace) {
        return remaining.isEmpty() && !needsRebuild && !workspace.needsRecovery();
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }
}
