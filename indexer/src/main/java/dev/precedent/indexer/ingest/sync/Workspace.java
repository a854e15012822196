package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.index.Catalog;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.ingest.cache.StoreCache;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.Listing;
import dev.precedent.indexer.store.KnownProjects;
import dev.precedent.indexer.store.RememberedPaths;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.index.IndexSnapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/** The store, home folder, configuration and caches that one operation uses. */
public record Workspace(
        Store store, Home home, Configuration configuration, Clock clock, Progress progress, StoreCache cache) {
    /** Rereads the remembered paths, since another process may have added one. */
    public Discovery discovery() throws IOException {
        List<Path> remembered = RememberedPaths.of(store).stream().map(Path::of).toList();
        return new Discovery(home, configuration.roots(), KnownProjects.of(store), store.folder()).with(remembered);
    }

    /** A thorough scan stats every file instead of trusting file events. */
    public Listing scan(boolean thorough) throws IOException {
        return cache.scan(discovery(), thorough);
    }

    /** A sentence for each configured root that is not there, as after a typing mistake or on a disk that is not mounted. */
    public List<String> missingRoots() {
        return configuration.roots().stream()
                .filter(Files::notExists)
                .map(root -> "The configured root %s does not exist, so nothing is read from it.".formatted(root))
                .toList();
    }

    public IndexSnapshot snapshot() throws IOException {
        return IndexSnapshot.open(store, cache.readers());
    }

    public ExclusionPolicy policy() throws IOException {
        return new ExclusionPolicy(Tombstones.of(store), configuration.excluded());
    }

    public SyncPlan plan(Listing listing, Catalog catalog) throws IOException {
        ExclusionPolicy policy = policy();
        SyncPlan plan = cache.upToDate()
                .suspects(listing, catalog, policy)
                .map(files -> SyncPlan.among(files, listing, catalog, policy, clock.instant()))
                .orElseGet(() -> SyncPlan.of(listing, catalog, policy, clock.instant()));
        if (plan.isEmpty()) {
            cache.upToDate().put(listing, catalog, policy);
        }
        return plan;
    }

    /** Whether an interrupted sync or forget may need finishing. */
    public boolean needsRecovery() {
        return store.has(Store.Marker.SYNCING) || store.has(Store.Marker.FORGETTING);
    }

    public StoreLock lock(StoreLock.Purpose purpose) throws IOException {
        return StoreLock.acquire(store, purpose, progress::notice);
    }
}
