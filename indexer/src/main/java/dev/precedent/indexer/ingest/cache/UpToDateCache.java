package dev.precedent.indexer.ingest.cache;

import dev.precedent.core.index.Catalog;
import dev.precedent.indexer.ingest.discover.Listing;
import org.jspecify.annotations.Nullable;

/** Remembers the last listing and catalog that needed no sync, by identity. Thread-safe. */
public final class UpToDateCache {
    private record Key(Listing listing, Catalog catalog, Object policy) {}

    private volatile @Nullable Key last;

    /** The policy is any other input to the comparison. */
    public void put(Listing listing, Catalog catalog, Object policy) {
        last = new Key(listing, catalog, policy);
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean contains(Listing listing, Catalog catalog, Object policy) {
        Key known = last;
        return known != null
                && known.listing() == listing
                && known.catalog() == catalog
                && known.policy().equals(policy);
    }
}
