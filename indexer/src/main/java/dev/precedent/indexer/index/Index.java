package dev.precedent.indexer.index;

import dev.precedent.core.adapter.State;
import dev.precedent.core.decode.Batch;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.FileMark;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.Usage;
import dev.precedent.core.schema.CatalogDocuments;
import dev.precedent.core.schema.EntryDocuments;
import dev.precedent.core.schema.Schema;
import java.io.Closeable;
import java.io.IOException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.AlreadyClosedException;

/** An index that a pass adds to. Its threads share it; changes show in {@link #reader} after {@link #commit}. */
public abstract sealed class Index implements Closeable permits DiskIndex, MemoryIndex {
    final IndexWriter writer;

    Index(IndexWriter writer) {
        this.writer = writer;
    }

    /** The last commit. It is closed by the next. */
    public abstract IndexReader reader();

    /** Publishes all changes at once. No thread may be making any. */
    public abstract void commit() throws IOException;

    /** Hears about how many bytes of transcripts are still to come. */
    public void expect(long bytes) {}

    abstract void delete(Term term) throws IOException;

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
        EntryDocuments documents = new EntryDocuments();
        for (Entry entry : batch.entries()) {
            writer.addDocument(documents.of(entry));
        }
        for (Usage usage : batch.usage()) {
            if (batch.resumed()) {
                delete(Schema.id(usage.key(), source));
            }
            writer.addDocument(documents.padded(EntryDocuments.of(usage)));
        }
        put(batch.checkpoint(), batch.state());
    }

    public void put(Checkpoint checkpoint, State state) throws IOException {
        delete(CatalogDocuments.id(checkpoint.key()));
        writer.addDocument(new EntryDocuments().padded(CatalogDocuments.of(checkpoint, state)));
    }

    public void put(FileMark mark) throws IOException {
        removeMark(mark.path());
        writer.addDocument(new EntryDocuments().padded(CatalogDocuments.of(mark)));
    }

    public void removeMark(String path) throws IOException {
        delete(CatalogDocuments.id(path));
    }

    /** Removes all that the index has of a source. */
    public void remove(SourceKey source) throws IOException {
        delete(Schema.source(source));
        delete(Schema.usage(source));
        delete(CatalogDocuments.id(source));
    }
}
