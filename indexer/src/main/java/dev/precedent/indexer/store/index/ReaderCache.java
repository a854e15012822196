package dev.precedent.indexer.store.index;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.index.Catalog;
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

/** Opens an index's last commit, and keeps it, so that opening the next costs only its new segments. Threads may share it. */
public final class ReaderCache implements Closeable {
    private final boolean mmap;
    private @Nullable Path folder;
    private @Nullable IndexSnapshot current;

    /** Lasting readers map their files, which serves many queries faster but is slow to start in a new JVM. */
    public ReaderCache(boolean mmap) {
        this.mmap = mmap;
    }

    /** The caller closes the result, and may do so after this is closed. */
    synchronized IndexSnapshot latest(Path index) throws IOException {
        DirectoryReader newer = current != null && index.equals(folder)
                ? reopen(index, (DirectoryReader) current.reader())
                : openNew(index);
        if (newer != null) {
            try {
                IndexSnapshot.requireVersion(newer, index);
                IndexSnapshot snapshot = new IndexSnapshot(newer, Catalog.of(newer), false);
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
        // Lucene's own test reads a file for each segment.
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
                mmap
                        ? new MMapDirectory(index, NoLockFactory.INSTANCE)
                        : new NIOFSDirectory(index, NoLockFactory.INSTANCE));
    }

    /** Nothing is written through a reader, so a failure to close one loses nothing. */
    @Override
    public synchronized void close() {
        IOUtils.closeWhileHandlingException(current);
        current = null;
    }
}
