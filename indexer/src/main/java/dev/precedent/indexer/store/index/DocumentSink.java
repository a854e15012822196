package dev.precedent.indexer.store.index;

import dev.precedent.core.index.schema.EntryDocuments;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.SourceSlice;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexableField;

/** Adds documents to an index. Owned by one thread, which closes it to release its buffer. */
interface DocumentSink extends Closeable {
    void add(Entry entry, List<SourceSlice> slices) throws IOException;

    /** Adds a document that has no text. */
    void add(List<IndexableField> document) throws IOException;

    @Override
    default void close() throws IOException {}

    /** Uses Lucene's indexing chain, which is faster for few documents. */
    static DocumentSink into(IndexWriter writer, boolean useSlices) {
        EntryDocuments documents = new EntryDocuments();
        return new DocumentSink() {
            @Override
            public void add(Entry entry, List<SourceSlice> slices) throws IOException {
                writer.addDocument(documents.of(entry, useSlices ? slices : List.of(), true));
            }

            @Override
            public void add(List<IndexableField> document) throws IOException {
                writer.addDocument(documents.padded(document));
            }
        };
    }
}
