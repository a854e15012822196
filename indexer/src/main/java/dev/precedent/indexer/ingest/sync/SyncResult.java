package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.Gap;
import dev.precedent.indexer.ingest.discover.Listing;
import java.util.Map;

/**
 * The outcome of a sync run.
 *
 * @param finished whether no work remains
 * @param listing the last scan
 * @param failures the unreadable files, by path
 */
public record SyncResult(
        int filesRead,
        long bytesRead,
        long entriesAdded,
        boolean finished,
        Listing listing,
        Map<String, Gap> failures) {}
