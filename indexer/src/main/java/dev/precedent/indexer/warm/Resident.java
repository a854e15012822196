package dev.precedent.indexer.warm;

import static java.util.Objects.requireNonNull;

import dev.precedent.indexer.discover.Discovery;
import dev.precedent.indexer.discover.Listing;
import dev.precedent.indexer.index.Snapshot;
import dev.precedent.indexer.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** The warmth of one store, for as long as a process serves it. */
public final class Resident implements Warmth, Closeable {
    private final Store store;
    private final Lookout lookout;
    private @Nullable Snapshot open;

    public Resident(Store store) {
        this.store = store;
        lookout = new Lookout(store.folder());
    }

    /** Whether a query for this store would find anything here. */
    public boolean serves(Store other) {
        try {
            return other.equals(store) || Files.isSameFile(other.folder(), store.folder());
        } catch (IOException missing) {
            return false;
        }
    }

    @Override
    public synchronized Snapshot snapshot(Store wanted) throws IOException {
        Snapshot newest = open == null ? Snapshot.open(store) : open.refreshed(store);
        if (newest != null) {
            IOUtils.close(open);
            open = newest;
        }
        return requireNonNull(open).shared();
    }

    @Override
    public Listing scan(Discovery discovery, boolean thorough) throws IOException {
        return lookout.scan(discovery, thorough);
    }

    public Lookout lookout() {
        return lookout;
    }

    @Override
    public synchronized void close() { // Nothing was written through either, so a failure to close loses nothing.
        IOUtils.closeWhileHandlingException(open, lookout);
        open = null;
    }
}
