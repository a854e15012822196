package dev.precedent.indexer.store.archive;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Source;
import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Appends to one source's archive file. Not thread-safe. */
final class Appender implements SourceLog {
    private final Path path;
    private ArchiveFile file;
    private boolean isNew;
    private boolean unsynced;

    /**
     * Opens or creates the file, and truncates a torn write.
     *
     * @param committed how many source bytes the file must hold
     * @param trusted how many source bytes are known to have been fsynced. These are never truncated: damage there is
     *     not a torn write, and the data after it may be the only copy
     */
    Appender(Path path, SharedPieces shared, long committed, long trusted) throws IOException {
        this.path = path;
        if (committed > 0 && Files.notExists(path)) {
            throw new ShortArchiveException(path);
        }
        Disk.createFolder(Disk.folderOf(path));
        file = new ArchiveFile(Disk.openToWrite(path), shared);
        try {
            if (file.extent().length() < committed) {
                throw new ShortArchiveException(path);
            }
            long validEnd = file.hasRecordedLoss() ? file.end() : file.firstDamage(trusted);
            if (validEnd < file.channel.size()) {
                file.channel.truncate(validEnd);
                file.scan();
                unsynced = true;
            }
            // An interrupted sync may have left bytes that are only in the page cache.
            isNew = file.source() == null || file.extent().length() > trusted;
            unsynced |= isNew;
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(file);
            throw e;
        }
    }

    @Nullable
    Source storedSource() {
        return file.source();
    }

    @Override
    public Source source() {
        return requireNonNull(file.source());
    }

    @Override
    public Extent extent() {
        return file.extent();
    }

    @Override
    public void setSource(Source source) throws IOException {
        if (!source.equals(file.source())) {
            new FrameWriter(file).write(source);
            unsynced = true;
        }
    }

    @Override
    public void append(byte[] bytes, int length, Extent extent) throws IOException {
        new FrameWriter(file).write(bytes, length, extent);
        unsynced = true;
    }

    @Override
    public InputStream read(long offset, Consumer<Gap> damage) {
        return file.read(offset, damage);
    }

    @Override
    public void fsync() throws IOException {
        if (!unsynced) {
            return;
        }
        if (!(Repacker.isWorthwhile(file) && file.isRewritable() && tryRepack())) {
            file.channel.force(true);
            if (isNew) {
                Disk.fsyncFolder(Disk.folderOf(path));
            }
        }
        isNew = false;
        unsynced = false;
    }

    /** False if a reader keeps the file from being replaced. A later append tries again. */
    private boolean tryRepack() throws IOException {
        Path temp = Repacker.repack(file, source(), path);
        file.close();
        boolean replaced = Disk.tryMoveIntoPlace(temp, path);
        if (!replaced) {
            Files.delete(temp);
        }
        file = new ArchiveFile(Disk.openToWrite(path), file.shared);
        return replaced;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
