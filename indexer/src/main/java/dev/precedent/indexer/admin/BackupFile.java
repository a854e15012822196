package dev.precedent.indexer.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;

import dev.precedent.core.agents.Agents;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.archive.Archive;
import dev.precedent.indexer.archive.ArchiveFile;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.Tombstones;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.lucene.util.IOUtils;

/**
 * A backup, unpacked into the store's staging folder and checked. No name from the file is ever used as a path.
 *
 * @param sources each with its file in the staging folder
 */
record BackupFile(Tombstones tombstones, List<String> paths, Map<Source, Path> sources) {
    private static final int LONGEST_SMALL_FILE = 64 << 20;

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
            Store.requireFormat(text(zip, Backup.FORMAT), "The backup " + file);
            return zip;
        } catch (IOException | PrecedentException e) {
            IOUtils.closeWhileHandlingException(zip);
            throw e instanceof PrecedentException known ? known : invalid(file.toString(), e);
        }
    }

    static BackupFile unpack(ZipFile zip, Store store) throws IOException {
        Disk.createFolder(store.staging());
        Map<Source, Path> sources = new TreeMap<>(comparingInt(Source::ordinal).thenComparing(Source::key));
        try {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String name = entry.getName();
                if (name.matches(Backup.ARCHIVE + "[0-9a-f]{10}\\" + Archive.SUFFIX)) {
                    SourceKey key = SourceKey.parse(
                                    name.substring(Backup.ARCHIVE.length(), Backup.ARCHIVE.length() + SourceKey.DIGITS))
                            .orElseThrow();
                    Path staged = store.staging().resolve(key.toString());
                    unpack(zip, entry, staged);
                    sources.put(source(staged, key), staged);
                } else if (!Set.of(Backup.FORMAT, Backup.TOMBSTONES, Backup.PATHS, Backup.ARCHIVE)
                        .contains(name)) {
                    throw new ZipException("it holds '" + name + "', which no backup does");
                }
            }
            return new BackupFile(
                    Tombstones.parse(text(zip, Backup.TOMBSTONES)),
                    text(zip, Backup.PATHS).lines().filter(BackupFile::isPath).toList(),
                    sources);
        } catch (ZipException | EOFException e) {
            throw invalid(zip.getName(), e);
        }
    }

    private static boolean isPath(String line) {
        return line.startsWith("/") && line.indexOf('\0') < 0;
    }

    private static void unpack(ZipFile zip, ZipEntry entry, Path target) throws IOException {
        // zstd frames do not compress further, so an entry that claims to is built to fill the disk.
        if (entry.getSize() > 1024 + 8 * entry.getCompressedSize()) {
            throw new ZipException(entry.getName() + " is implausibly large");
        }
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
                FileChannel out = Disk.openToWrite(target)) {
            out.truncate(0).transferFrom(Channels.newChannel(in), 0, entry.getSize());
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException(entry.getName() + " fails its checksum");
            }
        }
    }

    private static Source source(Path staged, SourceKey key) throws IOException {
        try (ArchiveFile file = ArchiveFile.open(staged)) {
            Source source = file.source();
            if (source == null || !source.key().equals(key) || key.equals(source.replaces())) {
                throw new ZipException(key + " does not say which source it holds");
            }
            Agents.require(source.name().agent());
            return source;
        }
    }

    private static String text(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        try (InputStream in = entry == null ? InputStream.nullInputStream() : zip.getInputStream(entry)) {
            return new String(in.readNBytes(LONGEST_SMALL_FILE), UTF_8);
        }
    }

    private static PrecedentException invalid(String file, Exception cause) {
        return new PrecedentException(
                PrecedentException.Kind.USAGE,
                "%s is not a whole Precedent backup (%s). Nothing was restored.".formatted(file, cause.getMessage()),
                cause);
    }
}
