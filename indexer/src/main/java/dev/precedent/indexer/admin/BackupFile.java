package dev.precedent.indexer.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.index.SessionLog;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.RememberedPaths;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.Withdrawals;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.archive.ArchiveFile;
import dev.precedent.indexer.store.archive.SharedPieces;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.lucene.util.IOUtils;

/**
 * A backup, unpacked into the store's staging folder and verified. ZIP entry names are never used as paths.
 *
 * @param sources each with its file in the staging folder
 * @param unidentified the files without usable metadata
 * @param damaged the sources that cannot be restored in full
 */
record BackupFile(
        Tombstones tombstones,
        List<String> paths,
        Withdrawals withdrawals,
        List<SessionLog> logs,
        Map<Source, Path> sources,
        Map<Path, SourceKey> unidentified,
        List<SourceKey> damaged) {
    private static final int MAX_TEXT_BYTES = 64 << 20;

    /** Fails unless the file opens as a backup of a known format. */
    static ZipFile open(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw PrecedentException.notFound(
                    "There is no file at %s. Name one that precedent backup wrote.".formatted(file));
        }
        ZipFile zip = null;
        try {
            zip = new ZipFile(file.toFile());
            if (zip.getEntry(Backup.FORMAT) == null) {
                throw new ZipException("it has no " + Backup.FORMAT);
            }
            formatOf(zip);
            return zip;
        } catch (IOException | PrecedentException e) {
            IOUtils.closeWhileHandlingException(zip);
            throw e instanceof PrecedentException known ? known : invalid(file.toString(), e);
        }
    }

    static BackupFile unpack(ZipFile zip, Store store) throws IOException {
        Disk.createFolder(store.staging());
        Map<Source, Path> sources = new TreeMap<>(comparingInt(Source::ordinal).thenComparing(Source::key));
        Map<Path, SourceKey> unidentified = new TreeMap<>();
        List<SourceKey> damaged = new ArrayList<>();
        int count = 0;
        try {
            addSharedPieces(zip, store);
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String name = entry.getName();
                SourceKey key = keyOf(entry).orElse(null);
                if (key != null) {
                    Path staged = store.staging().resolve(key + "." + count++);
                    boolean intact = unpack(zip, entry, staged);
                    try (ArchiveFile file = ArchiveFile.openRepaired(staged, new SharedPieces(store))) {
                        Source source = file.source();
                        boolean known = source != null && source.key().equals(key) && !key.equals(source.replaces());
                        if (source != null && known && !sources.containsKey(source)) {
                            Agents.require(source.name().agent());
                            sources.put(source, staged);
                        } else if (Files.size(staged) > 0) {
                            unidentified.put(staged, key);
                        }
                        if (!intact || !known || !file.isIntact()) {
                            damaged.add(key);
                        }
                    }
                } else if (!isLog(name)
                        && !isSharedPiece(name)
                        && !Set.of(
                                        Backup.FORMAT,
                                        Backup.TOMBSTONES,
                                        Backup.PATHS,
                                        Backup.WITHDRAWALS,
                                        Backup.ARCHIVE,
                                        Backup.SHARED,
                                        Backup.SESSION_LOGS)
                                .contains(name)) {
                    throw new ZipException("it holds '" + name + "', which no backup does");
                }
            }
            if (sources.isEmpty() && !damaged.isEmpty()) {
                throw new ZipException("none of its sources can be read");
            }
            return new BackupFile(
                    Tombstones.parse(text(zip, Backup.TOMBSTONES)),
                    text(zip, Backup.PATHS)
                            .lines()
                            .filter(RememberedPaths::isPath)
                            .toList(),
                    Withdrawals.parse(text(zip, Backup.WITHDRAWALS)),
                    logs(zip),
                    sources,
                    unidentified,
                    damaged);
        } catch (ZipException | EOFException e) {
            throw invalid(zip.getName(), e);
        }
    }

    /** A piece is named by its content, so it can go straight into the store, where it also replaces a damaged one. */
    private static void addSharedPieces(ZipFile zip, Store store) throws IOException {
        for (ZipEntry entry : Collections.list(zip.entries())) {
            if (isSharedPiece(entry.getName())) {
                // It may belong to a session that was forgotten here, and this has it erased again.
                store.set(Store.Marker.FORGETTING);
                try (InputStream in = zip.getInputStream(entry)) {
                    new SharedPieces(store).addCompressed(in);
                } catch (ZipException | EOFException damaged) {
                    // The sources that refer to it are reported as damaged.
                }
            }
        }
    }

    private static boolean isSharedPiece(String name) {
        return name.matches(Backup.SHARED + "[0-9a-f]{64}\\" + Archive.SUFFIX);
    }

    static int formatOf(ZipFile zip) throws IOException {
        return Store.requireFormat(text(zip, Backup.FORMAT), "The backup " + zip.getName());
    }

    static List<SessionLog> logs(ZipFile zip) throws IOException {
        List<SessionLog> logs = new ArrayList<>();
        for (ZipEntry entry : Collections.list(zip.entries())) {
            if (isLog(entry.getName())) {
                SessionLog.parse(entry.getName(), text(zip, entry.getName())).ifPresent(logs::add);
            }
        }
        logs.forEach(log -> Agents.require(log.agent()));
        return logs;
    }

    private static boolean isLog(String name) {
        return name.matches(Backup.SESSION_LOGS + "[0-9a-f]{10}\\.jsonl");
    }

    static Optional<SourceKey> keyOf(ZipEntry entry) {
        return entry.getName().matches(Backup.ARCHIVE + "[0-9a-f]{10}(\\.\\d{1,9})?\\" + Archive.SUFFIX)
                ? SourceKey.parse(
                        entry.getName().substring(Backup.ARCHIVE.length(), Backup.ARCHIVE.length() + SourceKey.DIGITS))
                : Optional.empty();
    }

    /** Returns whether the ZIP checksum matched. If not, frame checksums still identify the good frames. */
    static boolean unpack(ZipFile zip, ZipEntry entry, Path target) throws IOException {
        // zstd frames do not compress further, so such an entry is a ZIP bomb.
        if (entry.getSize() > 1024 + 8 * entry.getCompressedSize()) {
            throw new ZipException(entry.getName() + " is implausibly large");
        }
        try (FileChannel out = Disk.openToWrite(target).truncate(0);
                CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            out.transferFrom(Channels.newChannel(in), 0, entry.getSize());
            return in.getChecksum().getValue() == entry.getCrc();
        } catch (ZipException | EOFException damaged) {
            return false;
        }
    }

    private static String text(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        try (InputStream in = entry == null ? InputStream.nullInputStream() : zip.getInputStream(entry)) {
            return new String(in.readNBytes(MAX_TEXT_BYTES), UTF_8);
        }
    }

    private static PrecedentException invalid(String file, Exception cause) {
        return new PrecedentException(
                PrecedentException.Kind.USAGE,
                "%s is not a whole Precedent backup (%s). Nothing was restored.".formatted(file, cause.getMessage()),
                cause);
    }
}
