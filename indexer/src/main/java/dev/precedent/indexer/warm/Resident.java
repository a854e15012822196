package dev.precedent.indexer.warm;

import dev.precedent.indexer.discover.Discovery;
import dev.precedent.indexer.discover.Listing;
import dev.precedent.indexer.index.Readers;
import dev.precedent.indexer.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.lucene.util.IOUtils;

/** The warmth of one store, for as long as a process serves it. */
public final class Resident implements Warmth, Closeable {
    private final Store store;
    private final Settled settled = new Settled();
    private final Lookout lookout;
    private final Readers readers = new Readers(true);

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
    public Readers readers() {
        return readers;
    }

    @Override
    public Settled settled() {
        return settled;
    }

    @Override
    public Listing scan(Discovery discovery, boolean thorough) throws IOException {
        return lookout.scan(discovery, thorough);
    }

    public Store store() {
        return store;
    }

    public Lookout lookout() {
        return lookout;
    }

    @Override
    public void close() {
        IOUtils.closeWhileHandlingException(readers, lookout);
    }
}
