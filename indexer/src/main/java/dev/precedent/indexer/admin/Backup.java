package dev.precedent.indexer.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.UnarchivedFiles;
import dev.precedent.indexer.ingest.sync.StoreWriter;
import dev.precedent.indexer.ingest.sync.SyncOptions;
import dev.precedent.indexer.ingest.sync.Workspace;
import dev.precedent.indexer.ingest.sync.WriteFailures;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.SessionLogs;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.store.Withdrawals;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.archive.ArchiveFile;
import dev.precedent.indexer.store.archive.Quarantine;
import dev.precedent.indexer.store.archive.SharedPieces;
import dev.precedent.indexer.store.index.IndexSnapshot;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes a store's archive and small files as one ZIP file. The index is left out, since it can be rebuilt. */
public final class Backup {
    static final String FORMAT = "PRECEDENT-BACKUP";
    static final String TOMBSTONES = "forgotten";
    static final String PATHS = "paths";
    static final String WITHDRAWALS = "withdrawn";
    static final String ARCHIVE = "archive/";
    static final String SHARED = "archive/shared/";
    static final String SESSION_LOGS = "sessions/";

    /**
     * What was written.
     *
     * @param damaged the sources that are damaged in the store, and so in the backup too
     * @param unarchived what the backup lacks because the store could not take it first
     */
    public record Report(
            String file,
            int sources,
            long bytes,
            List<SourceKey> damaged,
            @JsonIgnore @Nullable UnarchivedFiles unarchived) {
        @JsonProperty
        int notArchived() {
            return unarchived == null ? 0 : unarchived.files();
        }
    }

    private Backup() {}

    /** With a bundle, writes only that, and nothing about the rest of the store. */
    public static Report write(Workspace workspace, Path file, @Nullable Bundle bundle, boolean indexDamaged)
            throws IOException {
        Store store = workspace.store();
        requireValidTarget(file);
        StoreLock lock = null;
        try {
            UnarchivedFiles unarchived = null;
            try {
                lock = workspace.lock(StoreLock.Purpose.WRITE);
                try (StoreWriter writer = StoreWriter.open(workspace, indexDamaged)) {
                    writer.verifyArchive();
                    writer.sync(SyncOptions.NO_DEADLINE);
                }
            } catch (IOException | UncheckedIOException | AlreadyClosedException | LinkageError unwritable) {
                if (!store.exists() || unwritable instanceof CorruptIndexException) {
                    throw unwritable;
                }
                // A full or read-only store needs a backup most. Its files are only appended to or replaced atomically,
                // so each is consistent even without the lock.
                unarchived = WriteFailures.of(workspace, unwritable);
            }
            return copyOrReportFull(store, file, bundle, unarchived);
        } finally {
            IOUtils.close(lock);
        }
    }

    /** Only an earlier backup or an empty file may be overwritten. */
    private static void requireValidTarget(Path file) throws IOException {
        if (!Files.isDirectory(Disk.folderOf(file)) || !Files.isWritable(Disk.folderOf(file))) {
            throw PrecedentException.usage(
                    "Cannot write %s: its folder does not exist or is not writable.".formatted(file));
        }
        if (Files.exists(file) && !(Files.isRegularFile(file) && (Files.size(file) == 0 || isBackup(file)))) {
            throw PrecedentException.usage(
                    "%s exists and is not a Precedent backup. Name another file.".formatted(file));
        }
    }

    private static boolean isBackup(Path file) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(file))) {
            ZipEntry first = zip.getNextEntry();
            return first != null && first.getName().equals(FORMAT);
        } catch (ZipException | EOFException other) {
            return false;
        }
    }

    /** A disk-full error names no file, and would otherwise be blamed on the store. */
    private static Report copyOrReportFull(
            Store store, Path file, @Nullable Bundle bundle, @Nullable UnarchivedFiles unarchived) throws IOException {
        try {
            return copy(store, file, bundle, unarchived);
        } catch (IOException e) {
            if (!Disk.isFull(e, Disk.folderOf(file))) {
                throw e;
            }
            FileSystemException named = new FileSystemException(file.toString(), null, UnreadableException.describe(e));
            named.addSuppressed(e);
            throw named;
        }
    }

    private static Report copy(Store store, Path file, @Nullable Bundle bundle, @Nullable UnarchivedFiles unarchived)
            throws IOException {
        Archive archive = new Archive(store);
        Predicate<SourceKey> wanted = key -> bundle == null || bundle.keys().contains(key);
        List<SourceKey> keys = archive.keys().stream().filter(wanted).toList();
        List<SourceKey> damaged = damaged(store, keys);
        damaged.removeIf(wanted.negate());
        if (Files.exists(file) && Files.size(file) > 0) {
            OverwriteCheck.requireReplaceable(file, store, wanted);
        }
        Path temp = Files.createTempFile(Disk.folderOf(file), ".precedent-", ".tmp");
        try (FileChannel channel = Disk.openToWrite(temp)) {
            ZipOutputStream zip =
                    new ZipOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16));
            zip.setLevel(Deflater.NO_COMPRESSION);
            add(zip, FORMAT, Store.FORMAT + "\n");
            add(zip, TOMBSTONES, bundle == null ? Disk.read(store.tombstones()) : "");
            add(zip, PATHS, bundle == null ? Disk.read(store.rememberedPaths()) : "");
            String withdrawn = bundle == null ? Withdrawals.of(store).text() : "";
            if (!withdrawn.isEmpty()) {
                add(zip, WITHDRAWALS, withdrawn);
            }
            for (Path log : new SessionLogs(store).files()) {
                String name = FileNames.name(log, 0);
                if (SourceKey.parse(FileNames.stem(name)).filter(wanted).isPresent()) {
                    add(zip, SESSION_LOGS + name, Disk.read(log));
                }
            }
            Set<String> pieces = new HashSet<>();
            for (SourceKey key : keys) {
                if (Disk.isReadableFile(archive.path(key))) {
                    addArchiveFile(zip, key.toString(), archive.path(key), archive.shared(), pieces);
                }
            }
            // A quarantined file may be the only copy, and zstd may still read it.
            int copies = 0;
            for (Path quarantined : new Quarantine(store).allFiles()) {
                Optional<SourceKey> key = Quarantine.keyOf(quarantined).filter(wanted);
                key.filter(one -> !damaged.contains(one)).ifPresent(damaged::add);
                if (key.isPresent() && Disk.isReadableFile(quarantined)) {
                    addArchiveFile(zip, key.get() + "." + ++copies, quarantined, archive.shared(), pieces);
                }
            }
            zip.finish();
            zip.flush();
            channel.force(true);
            Disk.moveIntoPlace(temp, file);
        } finally {
            Files.deleteIfExists(temp);
        }
        return new Report(file.toString(), keys.size(), Files.size(file), damaged, unarchived);
    }

    /** Also adds the shared pieces that it refers to, unless they are among those already added. */
    private static void addArchiveFile(
            ZipOutputStream zip, String name, Path file, SharedPieces shared, Set<String> added) throws IOException {
        zip.putNextEntry(new ZipEntry(ARCHIVE + name + Archive.SUFFIX));
        Files.copy(file, zip);
        for (String piece : shared.usedBy(file)) {
            if (added.add(piece) && Disk.isReadableFile(shared.path(piece))) {
                zip.putNextEntry(new ZipEntry(SHARED + piece + Archive.SUFFIX));
                Files.copy(shared.path(piece), zip);
            }
        }
    }

    private static List<SourceKey> damaged(Store store, List<SourceKey> keys) throws IOException {
        List<SourceKey> damaged = new ArrayList<>();
        try (IndexSnapshot indexed = IndexSnapshot.open(store)) {
            for (SourceKey key : keys) {
                Checkpoint known = indexed.catalog().checkpoint(key);
                try (ArchiveFile file = new Archive(store).read(key)) {
                    if (file.source() == null
                            || !file.isIntact()
                            || (known != null
                                    && file.extent().length() < known.extent().length())) {
                        damaged.add(key);
                    }
                } catch (UnreadableException cannotBeOpened) {
                    damaged.add(key);
                }
            }
            indexed.catalog().checkpoints().stream()
                    .map(Checkpoint::key)
                    .filter(Predicate.not(new HashSet<>(keys)::contains))
                    .forEach(damaged::add);
        }
        return damaged;
    }

    private static void add(ZipOutputStream zip, String name, String text) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(text.getBytes(UTF_8));
    }
}
