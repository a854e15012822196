package dev.precedent.indexer.store.index;

import dev.precedent.core.index.schema.EntryDocuments;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.SourceSlice;
import dev.precedent.indexer.store.index.invert.SegmentBuffer;
import java.io.Closeable;
import java.io.IOException;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Adds documents in bulk, through one {@link SegmentBuffer} per core. Thread-safe.
 *
 * <p>Deletions do not apply to buffered documents. That is safe because a source is read at most once per commit.
 */
final class BulkSegmentWriter implements Closeable {
    /** Shared by all buffers. Larger segments mean fewer to search and merge. */
    private static final long TOTAL_BYTES = 170 << 20;

    private final IndexWriter writer;
    private final long maxBytes;
    private final Deque<SegmentBuffer> idle = new ConcurrentLinkedDeque<>();

    private final Semaphore permits = new Semaphore(Index.CORES);

    BulkSegmentWriter(IndexWriter writer) {
        this.writer = writer;
        maxBytes = Math.min(TOTAL_BYTES, Runtime.getRuntime().maxMemory() / 3) / Index.CORES;
    }

    /** Blocks until a buffer is free. */
    DocumentSink openSink() {
        permits.acquireUninterruptibly();
        return new BufferSink(idle.poll());
    }

    /** Writes the buffers that are not in use. */
    void flush() throws IOException {
        for (SegmentBuffer buffer = idle.poll(); buffer != null; buffer = idle.poll()) {
            write(buffer);
        }
    }

    private void write(SegmentBuffer buffer) throws IOException {
        try (buffer) {
            buffer.writeTo(writer);
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(idle);
    }

    private final class BufferSink implements DocumentSink {
        private final EntryDocuments documents = new EntryDocuments();
        private @Nullable SegmentBuffer buffer;

        BufferSink(@Nullable SegmentBuffer buffer) {
            this.buffer = buffer;
        }

        @Override
        public void add(Entry entry, List<SourceSlice> slices) throws IOException {
            SegmentBuffer target = withRoom();
            target.add(documents.of(entry, slices, false));
            if (!entry.superseded()) {
                target.addWords(EntryDocuments.textField(entry), entry.text());
            }
        }

        @Override
        public void add(List<IndexableField> document) throws IOException {
            withRoom().add(documents.padded(document));
        }

        private SegmentBuffer withRoom() throws IOException {
            if (buffer != null && buffer.bytesUsed() > maxBytes) {
                SegmentBuffer full = buffer;
                buffer = null;
                write(full);
            }
            if (buffer == null) {
                buffer = new SegmentBuffer();
            }
            return buffer;
        }

        @Override
        public void close() {
            if (buffer != null) {
                idle.push(buffer);
            }
            permits.release();
        }
    }
}
