package dev.precedent.indexer.archive;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** All archive files of a store. Only the holder of the write lock may change them. */
public record Archive(Store store) implements SourceLog.Opener {
    public static final String SUFFIX = ".zst";
    private static final String DAMAGED_SUFFIX = ".damaged";

    /** What an archive file holds. */
    public record Holding(Source source, Extent extent) {}

    public Path path(SourceKey key) {
        String name = key.toString();
        return store.archive().resolve(name.substring(0, 1)).resolve(name + SUFFIX);
    }

    @Override
    public Archive archive() {
        return this;
    }

    public List<SourceKey> keys() throws IOException {
        List<SourceKey> keys = new ArrayList<>();
        for (Path file : files()) {
            String name = file.getFileName().toString();
            if (name.endsWith(SUFFIX)) {
                SourceKey.parse(name.substring(0, name.length() - SUFFIX.length()))
                        .ifPresent(keys::add);
            }
        }
        return keys;
    }

    /** Files that hold frames but no longer say whose they are. They are kept for a person to look at. */
    public List<Path> setAside() throws IOException {
        return files().stream()
                .filter(file -> file.toString().endsWith(DAMAGED_SUFFIX))
                .toList();
    }

    private List<Path> files() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path shard : Disk.children(store.archive())) {
            files.addAll(Disk.children(shard));
        }
        return files;
    }

    public ArchiveFile read(SourceKey key) throws IOException {
        return ArchiveFile.open(path(key));
    }

    /** A source's bytes from an offset on. Closing the stream closes the file. */
    public InputStream stream(SourceKey key, long offset, Consumer<Gap> damage) throws IOException {
        ArchiveFile file = read(key);
        return new FilterInputStream(file.read(offset, damage)) {
            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }

    /** Reads the headers without changing anything; null if the file is gone or has no note. */
    public @Nullable Holding peek(SourceKey key) throws IOException {
        try (ArchiveFile file = read(key)) {
            Source source = file.source();
            return source == null || !source.key().equals(key) ? null : new Holding(source, file.extent());
        } catch (NoSuchFileException gone) {
            return null;
        }
    }

    @Override
    public SourceLog open(Checkpoint checkpoint) throws IOException {
        Appender log = new Appender(path(checkpoint.key()), checkpoint.extent().length());
        try {
            log.note(requireNonNullElse(log.noted(), checkpoint.source()));
            return log;
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(log);
            throw e;
        }
    }

    @Override
    public boolean agrees(Checkpoint checkpoint, InputStream transcript, boolean verify) throws IOException {
        try (ArchiveFile file = read(checkpoint.key())) {
            return file.isPrefixOf(transcript) && (!verify || file.isIntact());
        } catch (NoSuchFileException lost) {
            return true;
        }
    }

    /**
     * Cuts what a crash tore from a file, and makes the rest durable.
     *
     * @param known what the index has committed of it, if anything
     * @param indexIsComplete whether the index has seen all that was ever durable; if not, only the last frame is cut
     */
    public @Nullable Holding recover(SourceKey key, @Nullable Checkpoint known, boolean indexIsComplete)
            throws IOException {
        long committed = known == null ? 0 : known.extent().length();
        long trusted = indexIsComplete ? committed : Long.MAX_VALUE;
        boolean anonymousFrames;
        try (Appender log = new Appender(path(key), trusted)) {
            Source source = log.noted() == null && known != null ? known.source() : log.noted();
            if (source != null && source.key().equals(key)) {
                log.note(source);
                log.finish();
                return new Holding(source, log.extent());
            }
            anonymousFrames = !indexIsComplete && log.extent().length() > 0;
        }
        if (anonymousFrames) {
            Disk.moveIntoPlace(path(key), path(key).resolveSibling(key + DAMAGED_SUFFIX));
        } else {
            delete(key);
        }
        return null;
    }

    /** Puts a copy of an intact file into the archive, as the given source. */
    public void adopt(ArchiveFile file, Source source) throws IOException {
        Path path = path(source.key());
        Disk.createFolder(Disk.folderOf(path));
        if (file.isIntact()) {
            Repacker.rewrite(file, source, path);
            return;
        }
        Path draft = path.resolveSibling(path.getFileName() + Repacker.DRAFT_SUFFIX);
        try (FileChannel copy = Disk.openToWrite(draft)) {
            copy.truncate(0);
            for (long at = 0; at < file.end(); ) {
                at += file.channel.transferTo(at, file.end() - at, copy);
            }
            Disk.write(copy, Notes.frame(source));
            copy.force(true);
        }
        Disk.moveIntoPlace(draft, path);
    }

    public void delete(SourceKey key) throws IOException {
        boolean setAside = Files.deleteIfExists(path(key).resolveSibling(key + DAMAGED_SUFFIX));
        if (Files.deleteIfExists(path(key)) || setAside) {
            Disk.syncFolder(Disk.folderOf(path(key)));
        }
    }

    /** Removes what interrupted repacking left. */
    public void removeDrafts() throws IOException {
        for (Path file : files()) {
            if (file.toString().endsWith(Repacker.DRAFT_SUFFIX)) {
                Files.delete(file);
            }
        }
    }
}
