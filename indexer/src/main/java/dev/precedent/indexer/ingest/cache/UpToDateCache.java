package dev.precedent.indexer.ingest.cache;

import dev.precedent.core.index.Catalog;
import dev.precedent.indexer.ingest.discover.Listing;
import org.jspecify.annotations.Nullable;

/** The listing and the catalog that were last found to agree. While both are the same objects, they still do. */
public final class UpToDateCache {
    private record Pair(Listing listing, Catalog catalog, Object rules) {}

    private volatile @Nullable Pair last;

    /** The rules are whatever else the comparison rests on. */
    public void note(Listing listing, Catalog catalog, Object rules) {
        last = new Pair(listing, catalog, rules);
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean holds(Listing listing, Catalog catalog, Object rules) {
        Pair known = last;
        return known != null
                && known.listing() == listing
                && known.catalog() == catalog
                && known.rules().equals(rules);
    }
}
