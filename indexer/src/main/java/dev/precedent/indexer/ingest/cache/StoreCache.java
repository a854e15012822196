package dev.precedent.indexer.ingest.cache;

import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.Listing;
import dev.precedent.indexer.store.index.ReaderCache;
import java.io.IOException;

/** Where the index and the list of transcripts come from. */
public sealed interface StoreCache permits PerCallCache, SharedCache {
    ReaderCache readers();

    UpToDateCache settled();

    /** Hears that a scan will soon be asked for. */
    default void expectScan(Discovery discovery) throws IOException {}

    /**
     * What is on disk, as of no earlier than the last commit. The result must not be changed.
     *
     * @param thorough whether to look at every file, even if the system has reported no change
     */
    Listing scan(Discovery discovery, boolean thorough) throws IOException;
}
