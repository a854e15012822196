package dev.precedent.indexer.ingest.cache;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.index.Catalog;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.Listing;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Remembers the last listing and catalog that needed no sync, so that the next plan checks only what differs. Thread-safe. */
public final class UpToDateCache {
    private record State(Object fullScan, Catalog catalog, Object policy, Set<String> updated) {}

    private volatile @Nullable State last;

    /** The policy is any other input to the comparison. */
    public void put(Listing listing, Catalog catalog, Object policy) {
        last = new State(listing.fullScan(), catalog, policy, listing.updated());
    }

    /** The listed files that may need a sync; empty if any file may, or if one may be gone. */
    public Optional<List<DiscoveredFile>> suspects(Listing listing, Catalog catalog, Object policy) {
        State known = last;
        if (known == null
                || !known.fullScan().equals(listing.fullScan())
                || !known.policy().equals(policy)) {
            return Optional.empty();
        }
        Set<String> paths = new HashSet<>(listing.updated());
        paths.addAll(known.updated());
        Catalog.Difference difference = catalog.differenceFrom(known.catalog());
        difference
                .checkpoints()
                .forEach(checkpoint -> paths.add(checkpoint.source().path()));
        difference.stamps().forEach(stamp -> paths.add(stamp.path()));
        return listing.files().keySet().containsAll(paths)
                ? Optional.of(paths.stream()
                        .map(path -> requireNonNull(listing.files().get(path)))
                        .toList())
                : Optional.empty();
    }
}
