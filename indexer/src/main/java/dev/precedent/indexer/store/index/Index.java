package dev.precedent.indexer.store.index;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.decode.Batch;
import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.schema.CatalogDocuments;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.index.schema.UsageDocuments;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.Usage;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.AlreadyClosedException;

/** An index that a pass adds to. Its threads share it; changes show in {@link #reader} after {@link #commit}. */
public abstract sealed class Index implements Closeable permits DiskIndex, MemoryIndex {
    /** How many cores a pass uses. Each holds a turn's entries in memory, so their number is capped. */
    public static final int CORES = Math.clamp(Runtime.getRuntime().availableProcessors(), 1, 4);

    final IndexWriter writer;

    Index(IndexWriter writer) {
        this.writer = writer;
    }

    /** The last commit. It is closed by the next. */
    public abstract IndexReader reader();

    /** What the last commit accounts for. */
    public abstract Catalog catalog();

    /** Publishes all changes at once. No thread may be making any. */
    public abstract void commit() throws IOException;

    /** Hears about how many bytes of transcripts are still to come. */
    public void expectBytes(long bytes) {}

    abstract void delete(Term term) throws IOException;

    abstract DocumentSink openSink();

    /** Lets a thread that has run out of work write out its share of what a commit would. */
    public void helpFlush() throws IOException {
        boolean more = true;
        while (more) {
            more = writer.flushNextBuffer();
        }
    }

    /** A write that fails closes the writer, and other threads then see only that it is closed. This adds why. */
    public AlreadyClosedException withCause(AlreadyClosedException closed) {
        return new AlreadyClosedException(closed.getMessage(), writer.getTragicException());
    }

    public void apply(Batch batch) throws IOException {
        SourceKey source = batch.checkpoint().key();
        for (long key : batch.stale()) {
            delete(Schema.id(key, source));
        }
        try (DocumentSink sink = openSink()) {
            for (Entry entry : batch.entries()) {
                sink.add(entry, batch.quotes().getOrDefault(entry.identity().key(), List.of()));
            }
            for (Usage usage : batch.usage()) {
                if (batch.resumed()) {
                    delete(Schema.id(usage.key(), source));
                }
                sink.add(UsageDocuments.of(usage));
            }
        }
        put(batch.checkpoint(), batch.state());
    }

    public void put(Checkpoint checkpoint, AdapterState state) throws IOException {
        delete(CatalogDocuments.id(checkpoint.key()));
        add(CatalogDocuments.of(checkpoint, state));
    }

    public void put(FileStamp stamp) throws IOException {
        removeStamp(stamp.path());
        add(CatalogDocuments.of(stamp));
    }

    private void add(List<IndexableField> document) throws IOException {
        try (DocumentSink sink = openSink()) {
            sink.add(document);
        }
    }

    public void removeStamp(String path) throws IOException {
        delete(CatalogDocuments.id(path));
    }

    /** Removes all that the index has of a source. */
    public void remove(SourceKey source) throws IOException {
        delete(Schema.source(source));
        delete(Schema.usage(source));
        delete(CatalogDocuments.id(source));
    }
}
