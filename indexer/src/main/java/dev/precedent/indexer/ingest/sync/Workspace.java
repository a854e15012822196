package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.index.Catalog;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.ingest.cache.StoreCache;
import dev.precedent.indexer.ingest.cache.UpToDateCache;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.Listing;
import dev.precedent.indexer.store.RememberedPaths;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.index.IndexSnapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/** All that a pass needs to know of the machine that it runs on. */
public record Workspace(
        Store store, Home home, Configuration configuration, Clock clock, Progress progress, StoreCache cache) {
    /** Read anew each time, since another process may have remembered a path. */
    public Discovery discovery() throws IOException {
        List<Path> remembered = RememberedPaths.of(store).stream().map(Path::of).toList();
        return new Discovery(home, configuration.roots(), store.folder()).with(remembered);
    }

    /** A thorough scan looks at every file, even if the system has reported no change. */
    public Listing scan(boolean thorough) throws IOException {
        return cache.scan(discovery(), thorough);
    }

    public IndexSnapshot snapshot() throws IOException {
        return IndexSnapshot.open(store, cache.readers());
    }

    public ExclusionPolicy policy() throws IOException {
        return new ExclusionPolicy(Tombstones.of(store), configuration.excluded());
    }

    public SyncPlan plan(Listing listing, Catalog catalog) throws IOException {
        ExclusionPolicy policy = policy();
        UpToDateCache upToDate = cache.settled();
        if (upToDate.contains(listing, catalog, policy)) {
            return new SyncPlan(listing, List.of(), List.of(), List.of(), List.of());
        }
        SyncPlan plan = SyncPlan.of(listing, catalog, policy, clock.instant());
        // Time alone can end the wait for half a line.
        if (plan.isEmpty() && catalog.unfinished().stream().noneMatch(Checkpoint::endsInHalfLine)) {
            upToDate.put(listing, catalog, policy);
        }
        return plan;
    }

    /** Whether a writer has work to finish even if no transcript has changed. */
    public boolean needsRecovery() {
        return store.has(Store.Marker.SYNCING) || store.has(Store.Marker.FORGETTING);
    }

    public StoreLock lock(StoreLock.Purpose purpose) throws IOException {
        return StoreLock.acquire(store, purpose, progress::notice);
    }
}
