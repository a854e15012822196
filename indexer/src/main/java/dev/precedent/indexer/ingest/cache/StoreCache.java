package dev.precedent.indexer.ingest.cache;

import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.Listing;
import dev.precedent.indexer.store.index.ReaderCache;
import java.io.IOException;

/** Supplies index readers and file listings, reusing earlier ones where possible. */
public sealed interface StoreCache permits PerCallCache, SharedCache {
    ReaderCache readers();

    UpToDateCache upToDate();

    /** Hints that a scan will soon be requested. */
    default void prefetchScan(Discovery discovery) throws IOException {}

    /**
     * Returns a listing no older than the last commit. Do not modify it.
     *
     * @param thorough whether to stat every file instead of trusting file events
     */
    Listing scan(Discovery discovery, boolean thorough) throws IOException;
}
