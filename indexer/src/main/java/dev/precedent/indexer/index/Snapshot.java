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
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The index as its last commit left it. Opening one takes no lock and needs no write access.
 *
 * @param lost whether the store has an archive but no index that this release can use
 */
public record Snapshot(IndexReader reader, Catalog catalog, boolean lost) implements Closeable {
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

    /** The directory is never closed: it holds nothing open, and later readers share it. */
    private static Snapshot open(Path index) throws IOException {
        DirectoryReader reader = DirectoryReader.open(new MMapDirectory(index, NoLockFactory.INSTANCE));
        try {
            return of(reader, index);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(reader);
            throw e;
        }
    }

    private static Snapshot of(DirectoryReader reader, Path index) throws IOException {
        requireVersion(reader, index);
        return new Snapshot(reader, Catalog.of(reader), false);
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
        return new Snapshot(reader, Catalog.EMPTY, lost);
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

    /** A newer commit, which shares the segments that are unchanged; null if this is still the last. */
    public @Nullable Snapshot refreshed(Store store) throws IOException {
        if (!(reader instanceof DirectoryReader opened && opened.directory() instanceof FSDirectory files)) {
            return open(store);
        }
        DirectoryReader newer = null;
        try {
            Path index = store.currentIndex();
            if (index == null || !index.endsWith(files.getDirectory().getFileName())) {
                return open(store);
            }
            newer = DirectoryReader.openIfChanged(opened);
            return newer == null ? null : of(newer, index);
        } catch (IOException | IllegalStateException replaced) {
            IOUtils.closeWhileHandlingException(newer);
            return open(store);
        }
    }

    /** The same for one more user. It stays open until all have closed theirs. */
    public Snapshot shared() {
        reader.incRef();
        return new Snapshot(reader, catalog, lost);
    }

    @Override
    public void close() throws IOException {
        reader.decRef();
    }
}
