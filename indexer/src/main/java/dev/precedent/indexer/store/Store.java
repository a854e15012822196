package dev.precedent.indexer.store;

import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The paths and marker files of a store. Constructing one does no I/O. */
public record Store(Path folder) {
    /** The version of the archive and the small files. The index has its own, since it can be rebuilt. */
    public static final int FORMAT = 2;

    private static final int PROBE_BYTES = 64 << 10;

    /** Marks an operation in progress. After a crash, the next writer finishes it. */
    public enum Marker implements Labelled {
        /** The archive may hold bytes that the index has not committed. */
        SYNCING,
        /** Forgotten sessions may not be erased yet. */
        FORGETTING,
        /** Archive files may hold long strings that are not shared yet, as in format 1. */
        UPGRADING
    }

    public Path archive() {
        return folder.resolve("archive");
    }

    public Path indexes() {
        return folder.resolve("index");
    }

    public Path tombstones() {
        return folder.resolve("forgotten");
    }

    public Path rememberedPaths() {
        return folder.resolve("paths");
    }

    /** The logs of managed sessions. */
    public Path sessionLogs() {
        return folder.resolve("sessions");
    }

    /** What this store has published to a team's cluster. */
    public Path team() {
        return folder.resolve("team");
    }

    /** Where a backup is unpacked and checked before any of it is merged. */
    public Path staging() {
        return folder.resolve("restoring");
    }

    public Path syncFingerprint() {
        return folder.resolve("synced");
    }

    private Path formatFile() {
        return folder.resolve("FORMAT");
    }

    public boolean exists() {
        return Files.exists(formatFile());
    }

    /** Fails if this release cannot read the store. Call it before any other access. */
    public void requireCompatible() throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw PrecedentException.usage(
                    "The store %s is not a folder. Name a folder with --store or PRECEDENT_STORE.".formatted(folder));
        }
        if (Files.isDirectory(folder) && !Files.isExecutable(folder)) {
            throw new AccessDeniedException(folder.toString());
        }
        if (exists() && !hasBlankFormat()) {
            requireFormat(Disk.read(formatFile()), "The store " + folder);
        }
    }

    /** Such a store is still read, since every archive frame identifies its own format. */
    public boolean hasBlankFormat() throws IOException {
        return Files.isRegularFile(formatFile())
                && Disk.read(formatFile()).replace('\0', ' ').isBlank();
    }

    /** Returns the format that the text names, if this release can read it. */
    public static int requireFormat(String text, String subject) {
        String format = text.strip();
        if (format.matches("[1-9]") && Integer.parseInt(format) <= FORMAT) {
            return Integer.parseInt(format);
        }
        throw format.matches("[1-9]\\d*")
                ? newerRelease(subject)
                : new PrecedentException(
                        PrecedentException.Kind.STORE_INCOMPATIBLE,
                        "%s has a FORMAT file that holds no number, and was left untouched. Check the path; if the file is damaged, write %d into it."
                                .formatted(subject, FORMAT));
    }

    public static PrecedentException newerRelease(String subject) {
        return new PrecedentException(
                PrecedentException.Kind.STORE_INCOMPATIBLE,
                subject
                        + " was written by a newer release of Precedent, and was left untouched. Upgrade Precedent to use it.");
    }

    /** Creates the store if it is missing, and raises an earlier format. The caller holds the write lock. */
    public void create() throws IOException {
        if (!Disk.read(formatFile()).strip().equals(Integer.toString(FORMAT))) {
            // A folder that holds other files keeps its permissions.
            if (Disk.children(folder).stream()
                    .allMatch(child -> child.toString().endsWith(".lock"))) {
                Disk.makePrivate(folder);
            }
            if (Files.exists(archive())) {
                set(Marker.UPGRADING);
            }
            Disk.replace(formatFile(), FORMAT + "\n");
        }
        Disk.createFolder(archive());
        Disk.createFolder(indexes());
    }

    /** Writes a temporary file in the store, or its nearest existing parent, and so fails as a writer would. */
    public void requireWritable() throws IOException {
        Path parent = Files.isDirectory(archive()) ? archive() : folder;
        while (Files.notExists(parent)) {
            parent = Disk.folderOf(parent);
        }
        Path probe = Files.createTempFile(parent, ".precedent-", ".probe");
        try {
            Files.write(probe, new byte[PROBE_BYTES]);
        } finally {
            Files.deleteIfExists(probe);
        }
    }

    public boolean has(Marker marker) {
        return Files.exists(folder.resolve(marker.label()));
    }

    public void set(Marker marker) throws IOException {
        if (!has(marker)) {
            Disk.openToWrite(folder.resolve(marker.label())).close();
            Disk.fsyncFolder(folder);
        }
    }

    public void clear(Marker marker) throws IOException {
        Files.deleteIfExists(folder.resolve(marker.label()));
    }

    /** The index that queries use; null if {@code CURRENT} is missing or invalid. */
    public @Nullable Path currentIndex() throws IOException {
        String name = Disk.read(indexes().resolve("CURRENT")).strip();
        return name.isEmpty() || !name.chars().allMatch(Character::isLetterOrDigit)
                ? null
                : indexes().resolve(name);
    }

    public Path newIndex() throws IOException {
        Path index = indexes()
                .resolve(Long.toString(ThreadLocalRandom.current().nextLong(1L << 40, 1L << 41), Character.MAX_RADIX));
        Disk.createFolder(index);
        return index;
    }

    /** Switches queries to this index, without removing the previous one. */
    public void makeCurrent(Path index) throws IOException {
        Disk.replace(indexes().resolve("CURRENT"), index.getFileName() + "\n");
    }

    /**
     * Removes replaced and unfinished indexes; open readers keep working. The caller holds both locks, and has checked
     * that none of them has the last copy of any text.
     *
     * @return false if one has to stay until its readers close it, as may happen on Windows
     */
    public boolean removeOtherIndexes() throws IOException {
        Path current = currentIndex();
        boolean removed = true;
        for (Path index : Disk.children(indexes())) {
            try {
                if (Files.isDirectory(index) && !index.equals(current)) {
                    Disk.deleteTree(index);
                }
            } catch (FileSystemException e) {
                if (Disk.isPosix(index)) {
                    throw e;
                }
                removed = false;
            }
        }
        return removed;
    }
}
