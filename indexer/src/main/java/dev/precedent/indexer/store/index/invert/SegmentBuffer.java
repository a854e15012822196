package dev.precedent.indexer.store.index.invert;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Buffers the documents of one segment in memory. */
public final class SegmentBuffer implements Closeable {
    private final Map<String, FieldWords> fields = new HashMap<>();

    /** Takes everything but the tokens. It never auto-flushes, so doc ids follow insertion order. */
    private final IndexWriter writer;

    private int count;

    public SegmentBuffer() throws IOException {
        writer = new IndexWriter(
                new ByteBuffersDirectory(),
                new IndexWriterConfig(null)
                        .setCodec(new SegmentBufferCodec())
                        .setMaxBufferedDocs(Integer.MAX_VALUE)
                        .setRAMBufferSizeMB(IndexWriterConfig.DISABLE_AUTO_FLUSH)
                        .setMergePolicy(NoMergePolicy.INSTANCE)
                        .setUseCompoundFile(false)
                        .setCommitOnClose(false));
    }

    /** Adds a document, in which every text field must be present and empty. */
    public void add(List<IndexableField> document) throws IOException {
        writer.addDocument(document);
        count++;
    }

    /** Fills a text field of the document added last. */
    public void addWords(String field, String text) {
        fields.computeIfAbsent(field, name -> new FieldWords()).add(count - 1, text);
    }

    public long bytesUsed() {
        long bytes = writer.ramBytesUsed();
        for (FieldWords words : fields.values()) {
            bytes += words.bytesUsed();
        }
        return bytes;
    }

    /** Adds the segment to the index's next commit. */
    public void writeTo(IndexWriter index) throws IOException {
        if (count == 0) {
            return;
        }
        try (DirectoryReader reader = DirectoryReader.open(writer)) {
            if (reader.leaves().size() != 1) {
                throw new IllegalStateException("a draft fell into several segments");
            }
            index.addIndexes(new InvertedSegmentReader(
                    (CodecReader) reader.leaves().getFirst().reader(), fields));
        }
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
