package dev.precedent.indexer.ingest.cache;

import static java.util.Objects.requireNonNull;

import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.Listing;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.index.IndexSnapshot;
import dev.precedent.indexer.store.index.ReaderCache;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Caches the index reader and a scan, which runs while the index opens, for one call. Not thread-safe. */
public final class PerCallCache implements StoreCache, AutoCloseable {
    private final Store store;
    private final UpToDateCache upToDate = new UpToDateCache();
    private final ReaderCache readers = new ReaderCache(false);
    private @Nullable Prefetch prefetch;

    /** @param commit the last commit before the scan began */
    private record Prefetch(Discovery discovery, CompletableFuture<Listing> listing, String commit, int usesLeft) {}

    public PerCallCache(Store store) {
        this.store = store;
    }

    @Override
    public ReaderCache readers() {
        return readers;
    }

    @Override
    public UpToDateCache upToDate() {
        return upToDate;
    }

    @Override
    public void prefetchScan(Discovery discovery) throws IOException {
        CompletableFuture<Listing> listing = new CompletableFuture<>();
        // Used twice: to detect changes, then to read them. Later batches need a fresh scan.
        prefetch = new Prefetch(discovery, listing, IndexSnapshot.lastCommit(store), 2);
        Thread.ofPlatform().daemon().name("precedent-scan").start(() -> {
            try {
                listing.complete(discovery.scan());
            } catch (IOException | RuntimeException | Error e) {
                listing.completeExceptionally(e);
            }
        });
    }

    @Override
    public Listing scan(Discovery discovery, boolean thorough) throws IOException {
        Prefetch known = prefetch;
        if (known == null
                || known.usesLeft() == 0
                || !known.discovery().hasSameRootsAs(discovery)
                || !known.commit().equals(IndexSnapshot.lastCommit(store))) {
            prefetch = null;
            return discovery.scan();
        }
        prefetch = new Prefetch(discovery, known.listing(), known.commit(), known.usesLeft() - 1);
        try {
            return known.listing().join();
        } catch (CompletionException e) {
            throw IOUtils.rethrowAlways(requireNonNull(e.getCause()));
        }
    }

    @Override
    public void close() {
        readers.close();
    }
}
