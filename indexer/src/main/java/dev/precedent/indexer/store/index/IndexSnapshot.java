package dev.precedent.indexer.store.index;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.SegmentInfos;
import org.jspecify.annotations.Nullable;

/**
 * A read-only view of the last index commit. Opening one needs no lock or write access.
 *
 * @param needsRebuild whether the store has an archive but no usable index
 */
public record IndexSnapshot(IndexReader reader, Catalog catalog, boolean needsRebuild) implements Closeable {
    static final String VERSION = "precedent.index";

    private static final int ATTEMPTS = 5;

    public static IndexSnapshot open(Store store) throws IOException {
        try (ReaderCache readers = new ReaderCache(false)) {
            return open(store, readers);
        }
    }

    public static IndexSnapshot open(Store store, ReaderCache readers) throws IOException {
        for (int attempt = 1; ; attempt++) {
            Path index = store.currentIndex();
            try {
                // Opening a folder that does not exist would create it.
                return index == null || !Files.isDirectory(index)
                        ? missing(store, index, attempt)
                        : readers.latest(index);
            } catch (IOException | IllegalArgumentException e) {
                if (!Corruption.isCauseOf(e)) {
                    throw e;
                }
                if (attempt == ATTEMPTS || Objects.equals(index, store.currentIndex())) {
                    return empty(true);
                }
            }
        }
    }

    /** Throws to force a retry, since a rebuild may have just swapped the index. */
    private static IndexSnapshot missing(Store store, @Nullable Path index, int attempt) throws IOException {
        if (index != null && attempt < ATTEMPTS) {
            throw new NoSuchFileException(index.toString());
        }
        return empty(!Disk.children(store.archive()).isEmpty());
    }

    static int versionOf(DirectoryReader reader) throws IOException {
        return Integer.parseInt(reader.getIndexCommit().getUserData().getOrDefault(VERSION, "0"));
    }

    static void requireVersion(DirectoryReader reader, Path index) throws IOException {
        int version = versionOf(reader);
        if (version > Schema.VERSION) {
            throw Store.newerRelease("The index " + index);
        }
        if (version < Schema.VERSION) {
            throw new IndexFormatTooOldException(index.toString(), "written by an older release");
        }
    }

    public static IndexSnapshot empty(boolean needsRebuild) throws IOException {
        IndexReader reader = new MultiReader();
        return new IndexSnapshot(reader, Catalog.EMPTY, needsRebuild);
    }

    /** Whether the store's index fails its checksums. Reads all of it. */
    public static boolean isDamaged(Store store) throws IOException {
        try (IndexSnapshot snapshot = open(store)) {
            for (LeafReaderContext segment : snapshot.reader().leaves()) {
                segment.reader().checkIntegrity();
            }
            return snapshot.needsRebuild();
        } catch (IOException | RuntimeException | AssertionError e) {
            if (!Corruption.isCauseOf(e)) {
                throw e;
            }
            return true;
        }
    }

    /** Returns a string that identifies the last commit, without opening the index. */
    public static String lastCommit(Store store) throws IOException {
        Path index = store.currentIndex();
        String[] files = index == null ? null : index.toFile().list();
        return files == null ? "" : index + "/" + SegmentInfos.getLastCommitGeneration(files);
    }

    /** Returns a new reference, which the caller must close. */
    IndexSnapshot retain() {
        reader.incRef();
        return new IndexSnapshot(reader, catalog, needsRebuild);
    }

    @Override
    public void close() throws IOException {
        reader.decRef();
    }
}
