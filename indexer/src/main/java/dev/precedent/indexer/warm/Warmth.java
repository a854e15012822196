package dev.precedent.indexer.warm;

import dev.precedent.indexer.discover.Discovery;
import dev.precedent.indexer.discover.Listing;
import dev.precedent.indexer.index.Snapshot;
import dev.precedent.indexer.store.Store;
import java.io.IOException;

/** Where a query gets the index and the list of transcripts from. */
public interface Warmth {
    /** Keeps nothing. */
    Warmth NONE = new Warmth() {};

    /** The last commit. The caller closes it. */
    default Snapshot snapshot(Store store) throws IOException {
        return Snapshot.open(store);
    }

    /**
     * What is on disk now. The result must not be changed.
     *
     * @param thorough whether to look at every file, whatever is believed of it
     */
    default Listing scan(Discovery discovery, boolean thorough) throws IOException {
        return discovery.scan();
    }
}
