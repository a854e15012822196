package dev.precedent.indexer.store.index;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Deadline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;

/** Writes the index on disk. Closing it discards uncommitted changes. */
public final class DiskIndex extends Index {
    /** Larger segments mean fewer to merge and search. */
    private static final long BUFFER_MEGABYTES = 128;

    /** Merging this much takes about a second in a new JVM. */
    private static final int SMALL_MERGE_MEGABYTES = 12;

    private final Path folder;
    private final ReaderCache readers;

    private IndexSnapshot committed;
    private int commits;

    private DiskIndex(Path folder, ReaderCache readers, IndexWriter writer, IndexSnapshot committed) {
        super(writer);
        this.folder = folder;
        this.readers = readers;
        this.committed = committed;
    }

    /** Fails if the index is damaged or has an older format. The caller still owns {@code readers}. */
    public static DiskIndex open(Path folder, ReaderCache readers) throws IOException {
        IndexSnapshot committed = readers.latest(folder);
        try {
            return new DiskIndex(folder, readers, writer(folder, IndexWriterConfig.OpenMode.APPEND), committed);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(committed);
            throw e;
        }
    }

    public static DiskIndex create(Path folder, ReaderCache readers) throws IOException {
        IndexWriter writer = writer(folder, IndexWriterConfig.OpenMode.CREATE);
        try {
            writer.setLiveCommitData(Map.of(IndexSnapshot.VERSION, Integer.toString(Schema.VERSION))
                    .entrySet());
            writer.commit();
            return new DiskIndex(folder, readers, writer, readers.latest(folder));
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(writer);
            throw e;
        }
    }

    private static IndexWriter writer(Path folder, IndexWriterConfig.OpenMode mode) throws IOException {
        return new IndexWriter(new WriterDirectory(folder), configuration().setOpenMode(mode));
    }

    private static IndexWriterConfig configuration() {
        TieredMergePolicy merges = new TieredMergePolicy()
                .setForceMergeDeletesPctAllowed(0)
                .setFloorSegmentMB(2)
                .setSegmentsPerTier(12);
        // Compound files make small commits fast. For a large segment they only add a copy.
        merges.setNoCFSRatio(1);
        merges.setMaxCFSSegmentSizeMB(8);
        return new IndexWriterConfig(null)
                .setRAMBufferSizeMB((double)
                        Math.min(BUFFER_MEGABYTES, (Runtime.getRuntime().maxMemory() >> 20) / 4))
                .setMergePolicy(merges)
                .setMergeScheduler(new Scheduler())
                .setMaxFullFlushMergeWaitMillis(200)
                // Otherwise a failure could publish entries without their checkpoint.
                .setCommitOnClose(false);
    }

    @Override
    public IndexReader reader() {
        return committed.reader();
    }

    @Override
    public Catalog catalog() {
        return committed.catalog();
    }

    @Override
    boolean storesSlices() {
        return true;
    }

    @Override
    void delete(Term term) throws IOException {
        writer.deleteDocuments(term);
    }

    @Override
    public void commit() throws IOException {

        writer.commit();
        if (++commits == 2) {
            // A sync this long may look up every entry of a large file.
            readers.useMmap();
        }
        IndexSnapshot before = committed;
        committed = readers.latest(folder);
        before.close();
    }

    /** For a writer that a query waits on. It would abort a larger merge, and the next would start it again. */
    public void mergeOnlySmallSegments() {
        ((TieredMergePolicy) writer.getConfig().getMergePolicy()).setMaxMergedSegmentMB(SMALL_MERGE_MEGABYTES);
    }

    /** Waits for running merges and commits them, since closing would abort them. */
    public void finishMerges(Deadline deadline) throws IOException {
        while (!deadline.passed() && !writer.getMergingSegments().isEmpty() && writer.isOpen()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
        }
        if (writer.hasUncommittedChanges()) {
            commit();
        }
    }

    /** Rewrites all segments with deletions, so that deleted text leaves the disk. */
    public void eraseDeleted() throws IOException {
        commit();
        while (reader().hasDeletions()) {
            writer.forceMergeDeletes(true);
            commit();
        }
    }

    /** Whether files that the index no longer uses could not be deleted. The next writer deletes them. */
    public boolean hasUndeletedFiles() throws IOException {
        return !writer.getDirectory().getPendingDeletions().isEmpty();
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(writer, committed, writer.getDirectory());
    }

    private static final class Scheduler extends ConcurrentMergeScheduler {

        /** Disables throttling, since a sync waits for its merges. */
        @Override
        public Directory wrapForMerge(MergePolicy.OneMerge merge, Directory directory) {
            return directory;
        }

        /** Prints no stack trace: a failed merge closes the writer, and the next commit reports the cause. */
        @Override
        protected void handleMergeException(Throwable failure) {}
    }
}
