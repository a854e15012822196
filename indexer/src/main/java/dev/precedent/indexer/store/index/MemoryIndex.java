package dev.precedent.indexer.store.index;

import dev.precedent.core.index.Catalog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Overlays in-memory changes on a stored index. Replaced stored documents are masked as deleted. */
public final class MemoryIndex extends Index {
    private final IndexReader stored;
    private final Queue<Term> deleted = new ConcurrentLinkedQueue<>();
    private final FixedBitSet[] liveDocs;
    private IndexReader reader;
    private Catalog catalog;

    /** The caller owns the stored reader and must keep it open. */
    public MemoryIndex(IndexReader stored, Catalog storedCatalog) throws IOException {
        super(newWriter());
        this.stored = stored;
        reader = stored;
        catalog = storedCatalog;
        liveDocs = new FixedBitSet[stored.leaves().size()];
    }

    /** Opens an empty index in memory. */
    public static IndexWriter newWriter() throws IOException {
        return new IndexWriter(
                new ByteBuffersDirectory(),
                new IndexWriterConfig(null)
                        .setMergePolicy(NoMergePolicy.INSTANCE)
                        .setUseCompoundFile(false)
                        .setCommitOnClose(false));
    }

    @Override
    public IndexReader reader() {
        return reader;
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    /** The new bytes are not archived. */
    @Override
    boolean storesSlices() {
        return false;
    }

    @Override
    void delete(Term term) throws IOException {
        writer.deleteDocuments(term);
        deleted.add(term);
    }

    @Override
    public void commit() throws IOException {
        List<IndexReader> parts = new ArrayList<>();
        for (LeafReaderContext segment : stored.leaves()) {
            for (Term term : deleted) {
                hide(segment, term);
            }
            FixedBitSet bits = liveDocs[segment.ord];
            parts.add(bits == null ? segment.reader() : new LiveDocsReader(segment.reader(), bits.clone()));
        }
        deleted.clear();
        parts.add(DirectoryReader.open(writer));
        // Never closed: it owns nothing but memory.
        reader = new MultiReader(parts.toArray(IndexReader[]::new), true);
        catalog = catalog.next(reader);
    }

    /** The approximate memory use in bytes. */
    public long size() {
        try {
            long bytes = writer.ramBytesUsed();
            for (String file : writer.getDirectory().listAll()) {
                bytes += writer.getDirectory().fileLength(file);
            }
            return bytes;
        } catch (IOException changing) {
            return 0;
        }
    }

    private void hide(LeafReaderContext segment, Term term) throws IOException {
        PostingsEnum postings = segment.reader().postings(term, PostingsEnum.NONE);
        if (postings == null) {
            return;
        }
        if (liveDocs[segment.ord] == null) {
            int size = segment.reader().maxDoc();
            Bits live = segment.reader().getLiveDocs();
            liveDocs[segment.ord] = FixedBitSet.copyOf(live == null ? new Bits.MatchAllBits(size) : live);
        }
        for (int doc = postings.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = postings.nextDoc()) {
            liveDocs[segment.ord].clear(doc);
        }
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }

    private static final class LiveDocsReader extends FilterLeafReader {
        private final FixedBitSet liveDocs;
        private final int count;

        LiveDocsReader(LeafReader segment, FixedBitSet liveDocs) {
            super(segment);
            this.liveDocs = liveDocs;
            count = liveDocs.cardinality();
        }

        @Override
        public Bits getLiveDocs() {
            return liveDocs;
        }

        @Override
        public int numDocs() {
            return count;
        }

        @Override
        public @Nullable CacheHelper getCoreCacheHelper() {
            return null;
        }

        @Override
        public @Nullable CacheHelper getReaderCacheHelper() {
            return null;
        }
    }
}
