package dev.precedent.indexer.ingest.cache;

import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.Listing;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.index.ReaderCache;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.lucene.util.IOUtils;

/** Caches one store's index reader and listing for a long-running process. Thread-safe. */
public final class SharedCache implements StoreCache, Closeable {
    private final Store store;
    private final UpToDateCache upToDate = new UpToDateCache();
    private final IncrementalScanner scanner;
    private final ReaderCache readers = new ReaderCache(true);

    public SharedCache(Store store) {
        this(store, FileEvents.areReliable());
    }

    public SharedCache(Store store, boolean useEvents) {
        this.store = store;
        scanner = new IncrementalScanner(store.folder(), useEvents);
    }

    /** Whether this cache is for the given store. */
    public boolean serves(Store other) {
        try {
            return other.equals(store) || Files.isSameFile(other.folder(), store.folder());
        } catch (IOException missing) {
            return false;
        }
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
    public Listing scan(Discovery discovery, boolean thorough) throws IOException {
        return scanner.scan(discovery, thorough);
    }

    public Store store() {
        return store;
    }

    public IncrementalScanner scanner() {
        return scanner;
    }

    @Override
    public void close() {
        IOUtils.closeWhileHandlingException(readers, scanner);
    }
}
