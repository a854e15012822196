package dev.precedent.indexer.index;

import dev.precedent.core.history.Catalog;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.schema.Schema;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The index as its last commit left it. Opening one takes no lock and needs no write access.
 *
 * @param lost whether the store has an archive but no index that this release can use
 */
public record Snapshot(IndexReader reader, Catalog catalog, boolean lost, Closeable resources) implements Closeable {
    static final String VERSION = "precedent.index";

    private static final int ATTEMPTS = 5;

    public static Snapshot open(Store store) throws IOException {
        for (int attempt = 1; ; attempt++) {
            Path index = store.currentIndex();
            try {
                // Opening a folder that does not exist would create it.
                return index == null || !Files.isDirectory(index) ? without(store, index, attempt) : open(index);
            } catch (IOException | IllegalArgumentException e) {
                if (e instanceof AccessDeniedException) {
                    throw e;
                }
                if (attempt == ATTEMPTS || Objects.equals(index, store.currentIndex())) {
                    return empty(true);
                }
            }
        }
    }

    /** A rebuild may have swapped the index between reading its name and opening it. */
    private static Snapshot without(Store store, @Nullable Path index, int attempt) throws IOException {
        if (index != null && attempt < ATTEMPTS) {
            throw new NoSuchFileException(index.toString());
        }
        return empty(!Disk.children(store.archive()).isEmpty());
    }

    private static Snapshot open(Path index) throws IOException {
        Directory directory = new MMapDirectory(index, NoLockFactory.INSTANCE);
        DirectoryReader reader = null;
        try {
            reader = DirectoryReader.open(directory);
            requireVersion(reader, index);
            DirectoryReader opened = reader;
            return new Snapshot(reader, Catalog.of(reader), false, () -> IOUtils.close(opened, directory));
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(reader, directory);
            throw e;
        }
    }

    static void requireVersion(DirectoryReader reader, Path index) throws IOException {
        int version = Integer.parseInt(reader.getIndexCommit().getUserData().getOrDefault(VERSION, "0"));
        if (version > Schema.VERSION) {
            throw Store.newerRelease("The index " + index);
        }
        if (version < Schema.VERSION) {
            throw new IndexFormatTooOldException(index.toString(), "written by an older release");
        }
    }

    public static Snapshot empty(boolean lost) throws IOException {
        IndexReader reader = new MultiReader();
        return new Snapshot(reader, Catalog.of(reader), lost, reader);
    }

    /** Whether the store's index fails its checksums. Reads all of it. */
    public static boolean isDamaged(Store store) throws IOException {
        try (Snapshot snapshot = open(store)) {
            for (LeafReaderContext segment : snapshot.reader().leaves()) {
                segment.reader().checkIntegrity();
            }
            return snapshot.lost();
        } catch (PrecedentException | AccessDeniedException e) {
            throw e;
        } catch (IOException | RuntimeException damaged) {
            return true;
        }
    }

    /** Whether no writer has committed since this was opened. */
    public boolean isCurrent() {
        try {
            return reader instanceof DirectoryReader opened && opened.isCurrent();
        } catch (IOException replaced) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }
}
