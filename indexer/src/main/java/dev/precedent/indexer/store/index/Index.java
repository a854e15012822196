package dev.precedent.indexer.store.index;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.decode.Batch;
import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.schema.CatalogDocuments;
import dev.precedent.core.index.schema.EntryDocuments;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.index.schema.UsageDocuments;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Extraction;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceSlice;
import dev.precedent.core.model.Usage;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.AlreadyClosedException;

/** The index that a sync run's threads write to. Changes appear in {@link #reader} after {@link #commit}. */
public abstract sealed class Index implements Closeable permits DiskIndex, MemoryIndex {
    /** How many cores a sync uses. Capped, since each thread holds its decoded entries in memory. */
    public static final int CORES = Math.clamp(Runtime.getRuntime().availableProcessors(), 1, 4);

    final IndexWriter writer;

    /** Lucene starts a segment for each thread that is adding a document, even one that has no core. */
    private final Semaphore adding = new Semaphore(CORES);

    Index(IndexWriter writer) {
        this.writer = writer;
    }

    /** Reads the last commit. Valid only until the next. */
    public abstract IndexReader reader();

    public abstract Catalog catalog();

    /** Publishes all changes atomically. Must not run concurrently with a change. */
    public abstract void commit() throws IOException;

    abstract void delete(Term term) throws IOException;

    /** Whether text that the archive holds may be stored as a reference to it. */
    abstract boolean storesSlices();

    /** Lets an idle thread flush buffers ahead of the commit. */
    public void helpFlush() throws IOException {
        boolean more = true;
        while (more) {
            more = writer.flushNextBuffer();
        }
    }

    /** Adds the failure that closed the writer, which other threads would not otherwise see. */
    public AlreadyClosedException withCause(AlreadyClosedException closed) {
        return new AlreadyClosedException(closed.getMessage(), writer.getTragicException());
    }

    public void apply(Batch batch) throws IOException {
        adding.acquireUninterruptibly();
        try {
            addDocuments(batch);
        } finally {
            adding.release();
        }
    }

    private void addDocuments(Batch batch) throws IOException {
        SourceKey source = batch.checkpoint().key();
        for (long key : batch.stale()) {
            delete(Schema.id(key, source));
        }
        EntryDocuments documents = new EntryDocuments();
        for (Entry entry : batch.entries()) {
            List<SourceSlice> slices =
                    batch.slices().getOrDefault(entry.identity().key(), List.of());
            writer.addDocument(documents.of(entry, storesSlices() ? slices : List.of()));
        }
        for (Usage usage : batch.usage()) {
            if (batch.resumed()) {
                delete(Schema.id(usage.key(), source));
            }
            writer.addDocument(documents.padded(UsageDocuments.of(usage)));
        }
        put(batch.checkpoint(), batch.state());
    }

    public void put(Checkpoint checkpoint, AdapterState state) throws IOException {
        delete(CatalogDocuments.id(checkpoint.key()));
        add(CatalogDocuments.of(checkpoint, state));
    }

    public void put(FileStamp stamp) throws IOException {
        put(stamp, Extraction.NONE);
    }

    public void put(FileStamp stamp, Extraction extraction) throws IOException {
        removeStamp(stamp.path());
        add(CatalogDocuments.of(stamp, extraction));
    }

    private void add(List<IndexableField> document) throws IOException {
        writer.addDocument(new EntryDocuments().padded(document));
    }

    public void removeStamp(String path) throws IOException {
        delete(CatalogDocuments.id(path));
    }

    public void remove(SourceKey source) throws IOException {
        delete(Schema.source(source));
        delete(Schema.usage(source));
        delete(CatalogDocuments.id(source));
    }
}
