package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.Gap;
import dev.precedent.indexer.ingest.discover.Listing;
import java.util.Map;

/**
 * How a pass ended.
 *
 * @param finished whether it left nothing for later
 * @param listing the disk as its last round saw it
 * @param failures the files that it could not read, by path
 */
public record SyncResult(
        int filesRead,
        long bytesRead,
        long entriesAdded,
        boolean finished,
        Listing listing,
        Map<String, Gap> failures) {}
