package dev.precedent.indexer.store.archive;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.decode.RecoveredEntries;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Accesses a store's archive files. Changing them requires the write lock. */
public record Archive(Store store) implements SourceLog.Opener {
    public static final String SUFFIX = ".zst";

    static final String TEMP_SUFFIX = ".tmp";

    /** What the headers and the metadata of an archive file say. */
    public record FileInfo(Source source, Extent extent) {}

    public Path path(SourceKey key) {
        String name = key.toString();
        return store.archive().resolve(name.substring(0, 1)).resolve(name + SUFFIX);
    }

    @Override
    public Archive archive() {
        return this;
    }

    @Override
    public boolean writesStore() {
        return true;
    }

    public SharedPieces shared() {
        return new SharedPieces(store);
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

    List<Path> files() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path shard : Disk.children(store.archive())) {
            files.addAll(Disk.children(shard));
        }
        return files;
    }

    public ArchiveFile read(SourceKey key) throws IOException {
        return ArchiveFile.open(checkedPath(key, Files::isReadable), shared());
    }

    public RepairableFile openToRepair(SourceKey key) throws IOException {
        RepairableFile file = new RepairableFile(writablePath(key), shared());
        try {
            file.restoreHeaders();
            return file;
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(file);
            throw e;
        }
    }

    /** Throws {@link UnreadableException} so that callers skip this file and continue. */
    private Path checkedPath(SourceKey key, Predicate<Path> allowed) throws UnreadableException {
        Path path = path(key);
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !(Files.isRegularFile(path) && allowed.test(path))) {
            throw new UnreadableException(new IOException("its archive file " + path + " cannot be opened"));
        }
        return path;
    }

    /** Restores lost permissions, as after a copy from read-only media. */
    private Path writablePath(SourceKey key) throws UnreadableException {
        Path path = path(key);
        if (Files.isRegularFile(path) && !(Files.isReadable(path) && Files.isWritable(path))) {
            try {
                Disk.makePrivate(path);
            } catch (IOException e) {
                throw new UnreadableException(e);
            }
        }
        return checkedPath(key, Files::isWritable);
    }

    /** Replaces the start of a damaged file with an intact, shorter copy of the same source. */
    public void replaceStart(ArchiveFile start, Source source) throws IOException {
        Path path = path(source.key());
        Path temp = Repacker.repack(start, source, path);
        try (ArchiveFile own = read(source.key());
                RepairableFile joined = new RepairableFile(temp, shared())) {
            joined.appendRestOf(own, source);
        }
        Disk.moveIntoPlace(temp, path);
    }

    public RecoveredEntries recovered(SourceKey key) throws IOException {
        try (ArchiveFile file = read(key)) {
            return file.recovered();
        }
    }

    /** Streams a source's bytes from an offset. Closing the stream closes the file. */
    public InputStream stream(SourceKey key, long offset, Consumer<Gap> damage) throws IOException {
        ArchiveFile file = read(key);
        return new FilterInputStream(file.read(offset, damage)) {
            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }

    /** Returns null if the file is missing or has no metadata for this key. */
    public @Nullable FileInfo peek(SourceKey key) throws IOException {
        try (ArchiveFile file = read(key)) {
            Source source = file.source();
            return source == null || !source.key().equals(key) ? null : new FileInfo(source, file.extent());
        } catch (NoSuchFileException gone) {
            return null;
        }
    }

    @Override
    public SourceLog open(Checkpoint checkpoint) throws IOException {
        Appender log = new Appender(
                writablePath(checkpoint.key()),
                shared(),
                checkpoint.extent().length(),
                checkpoint.extent().length());
        try {
            log.setSource(requireNonNullElse(log.storedSource(), checkpoint.source()));
            return log;
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(log);
            throw e;
        }
    }

    @Override
    public boolean matches(Checkpoint checkpoint, InputStream transcript, boolean verify) throws IOException {
        try (ArchiveFile file = read(checkpoint.key())) {
            return ArchiveComparison.isPrefixOf(file, transcript) && (!verify || file.isIntact());
        } catch (NoSuchFileException lost) {
            return true;
        }
    }

    /**
     * Truncates a torn write after a crash, and fsyncs the rest.
     *
     * @param known the committed checkpoint, if any
     * @param indexIsComplete whether the index covers all that was ever durable; if not, only the end is truncated
     */
    public @Nullable FileInfo recover(SourceKey key, @Nullable Checkpoint known, boolean indexIsComplete)
            throws IOException {
        long committed = known == null ? 0 : known.extent().length();
        long trusted = indexIsComplete ? committed : Long.MAX_VALUE;
        try (ArchiveFile file = read(key)) {
            if (known == null
                    && !indexIsComplete
                    && (file.source() == null || !file.source().key().equals(key))) {
                return null;
            }
        }
        try (Appender log = new Appender(writablePath(key), shared(), committed, trusted)) {
            Source source = log.storedSource() == null && known != null ? known.source() : log.storedSource();
            if (source != null && source.key().equals(key)) {
                log.setSource(source);
                log.fsync();
                return new FileInfo(source, log.extent());
            }
        }
        delete(key);
        return null;
    }

    /** Copies a file into the archive as the given source. */
    public void importFile(ArchiveFile file, Source source) throws IOException {
        Path path = path(source.key());
        Disk.createFolder(Disk.folderOf(path));
        if (file.isIntact() && !file.endsInDamage()) {
            Disk.moveIntoPlace(Repacker.repack(file, source, path), path);
            return;
        }
        Path temp = tempBeside(path);
        try (FileChannel copy = Disk.openToWrite(temp)) {
            copy.truncate(0);
            for (long at = 0; at < file.channel.size(); ) {
                at += file.channel.transferTo(at, file.channel.size() - at, copy);
            }
        }
        try (RepairableFile copy = new RepairableFile(temp, shared())) {
            RepairableFile.SourceEnd end = copy.inferEnd(source);
            copy.recordLoss(
                    source,
                    end,
                    copy.unrecordedLosses(end).stream()
                            .map(lost -> RecoveredEntries.trailer(lost, 0, false))
                            .toList());
        }
        Disk.moveIntoPlace(temp, path);
    }

    public void delete(SourceKey key) throws IOException {
        List<Path> quarantined = new Quarantine(store).pathsOf(key);
        for (Path file :
                Stream.concat(quarantined.stream(), Stream.of(path(key))).toList()) {
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                Disk.deleteTree(file);
                Disk.fsyncFolder(Disk.folderOf(file));
            }
        }
    }

    /** Where a file's replacement is written. {@link #removeTempFiles} deletes those that a crash has left. */
    static Path tempBeside(Path file) {
        return file.resolveSibling(file.getFileName() + TEMP_SUFFIX);
    }

    public void removeTempFiles() throws IOException {
        for (Path file : files()) {
            if (file.toString().endsWith(TEMP_SUFFIX)) {
                Files.delete(file);
            }
        }
    }
}
