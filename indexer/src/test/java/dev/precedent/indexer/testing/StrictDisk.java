package dev.precedent.indexer.testing;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.CopyOption;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.tests.mockfile.FilterFileSystem;
import org.apache.lucene.tests.mockfile.HandleTrackingFS;

/**
 * A file system with the rules of Windows on open files, at their strictest: a file that is open can be neither deleted nor
 * replaced. Windows refuses the deletion only for a mapped file, or one that another program holds without sharing.
 */
public final class StrictDisk extends HandleTrackingFS {
    private final Map<Object, Path> open = new HashMap<>();
    private final List<Path> refused = new ArrayList<>();

    public StrictDisk() {
        super("strict://", FileSystems.getDefault());
        fileSystem = new FilterFileSystem(this, FileSystems.getDefault()) {
            @Override
            public Set<String> supportedFileAttributeViews() {
                return Set.of("basic");
            }
        };
    }

    public synchronized List<Path> openFiles() {
        return List.copyOf(open.values());
    }

    /** The files that something tried to delete or replace while they were open. */
    public synchronized List<Path> refused() {
        return List.copyOf(refused);
    }

    @Override
    protected synchronized void onOpen(Path path, Object stream) {
        open.put(stream, toDelegate(path));
    }

    @Override
    protected synchronized void onClose(Path path, Object stream) {
        open.remove(stream);
    }

    private synchronized void requireClosed(Path path) throws AccessDeniedException {
        if (openFiles().contains(toDelegate(path))) {
            refused.add(toDelegate(path));
            throw new AccessDeniedException(path.toString());
        }
    }

    @Override
    public void move(Path from, Path to, CopyOption... options) throws IOException {
        requireClosed(to);
        super.move(from, to, options);
    }

    @Override
    public void delete(Path path) throws IOException {
        requireClosed(path);
        super.delete(path);
    }

    @Override
    public boolean deleteIfExists(Path path) throws IOException {
        requireClosed(path);
        return super.deleteIfExists(path);
    }
}
