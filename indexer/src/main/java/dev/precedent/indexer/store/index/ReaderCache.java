package dev.precedent.indexer.store.index;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.index.Catalog;
import dev.precedent.indexer.store.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Caches the reader of the last commit, so that a reopen loads only new segments. Thread-safe. */
public final class ReaderCache implements Closeable {
    private boolean mmap;
    private @Nullable Path folder;
    private @Nullable IndexSnapshot current;

    /** @param mmap faster over many queries, but slow to start in a new JVM. Ignored on Windows, which deletes no mapped file */
    public ReaderCache(boolean mmap) {
        this.mmap = mmap;
    }

    synchronized void useMmap() {
        if (!mmap) {
            mmap = true;
            close();
        }
    }

    /** The caller closes the result, which may outlive this cache. */
    synchronized IndexSnapshot latest(Path index) throws IOException {
        DirectoryReader newer = current != null && index.equals(folder)
                ? reopen(index, (DirectoryReader) current.reader())
                : openNew(index);
        if (newer != null) {
            try {
                IndexSnapshot.requireVersion(newer, index);
                IndexSnapshot snapshot = new IndexSnapshot(
                        newer, (current == null ? Catalog.EMPTY : current.catalog()).next(newer), false);
                close();
                current = snapshot;
                folder = index;
            } catch (IOException | RuntimeException e) {
                IOUtils.closeWhileHandlingException(newer);
                throw e;
            }
        }
        return requireNonNull(current).retain();
    }

    private @Nullable DirectoryReader reopen(Path index, DirectoryReader before) throws IOException {
        // Cheaper than Lucene's check, which reads a file per segment.
        String[] files = index.toFile().list();
        if (files != null
                && SegmentInfos.getLastCommitGeneration(files)
                        == before.getIndexCommit().getGeneration()) {
            return null;
        }
        try {
            return DirectoryReader.openIfChanged(before);
        } catch (IllegalStateException replacedInPlace) {
            return openNew(index);
        }
    }

    /** The directory is never closed: it holds nothing open, and later readers share it. */
    private DirectoryReader openNew(Path index) throws IOException {
        return DirectoryReader.open(
                mmap && Disk.isPosix(index)
                        ? new MMapDirectory(index, NoLockFactory.INSTANCE)
                        : new NIOFSDirectory(index, NoLockFactory.INSTANCE));
    }

    /** A later call opens the index again. Failures are ignored, since a reader has nothing to write. */
    @Override
    public synchronized void close() {
        IOUtils.closeWhileHandlingException(current);
        current = null;
    }
}
