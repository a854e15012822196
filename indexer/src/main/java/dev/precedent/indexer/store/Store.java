package dev.precedent.indexer.store;

import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Where everything in a store lies. Making one touches nothing. */
public record Store(Path folder) {
    /** Covers the archive and the small files. The index has a version of its own, since it can be rebuilt. */
    public static final int FORMAT = 1;

    private static final int PROBE_BYTES = 64 << 10;

    /** Work that a crash may have cut short. The next writer finishes it. */
    public enum Marker implements Labelled {
        /** The archive may hold bytes that the index does not know of. */
        SYNCING,
        /** Forgotten sessions may not be erased yet. */
        FORGETTING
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

    /** Refuses a store that this release cannot read, before anything touches it. */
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

    /** Whether the file has been emptied. Every frame of the archive identifies itself, so the store is read all the same. */
    public boolean hasBlankFormat() throws IOException {
        return Files.isRegularFile(formatFile())
                && Disk.read(formatFile()).replace('\0', ' ').isBlank();
    }

    public static void requireFormat(String text, String subject) {
        String format = text.strip();
        if (format.equals(Integer.toString(FORMAT))) {
            return;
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

    /** Makes the store if there is none. The caller holds the write lock. */
    public void create() throws IOException {
        if (!exists() || hasBlankFormat()) {
            // A folder that also holds other things is not ours to lock down.
            if (Disk.children(folder).stream()
                    .allMatch(child -> child.toString().endsWith(".lock"))) {
                Disk.makePrivate(folder);
            }
            Disk.replace(formatFile(), FORMAT + "\n");
        }
        Disk.createFolder(archive());
        Disk.createFolder(indexes());
    }

    /** Fails as a writer would in the store, or in the folder where it would be made. */
    public void tryWriting() throws IOException {
        Path place = Files.isDirectory(archive()) ? archive() : folder;
        while (Files.notExists(place)) {
            place = Disk.folderOf(place);
        }
        Path probe = Files.createTempFile(place, ".precedent-", ".probe");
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

    /** The index that queries use. A rebuild makes another beside it. */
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

    /** Swaps an index in. The one before it stays until it is removed. */
    public void makeCurrent(Path index) throws IOException {
        Disk.replace(indexes().resolve("CURRENT"), index.getFileName() + "\n");
    }

    /** Removes earlier and unfinished indexes, whose readers keep their files. The caller holds the write lock and the rebuild lock. */
    public void removeOtherIndexes() throws IOException {
        Path current = currentIndex();
        for (Path index : Disk.children(indexes())) {
            if (Files.isDirectory(index) && !index.equals(current)) {
                Disk.deleteTree(index);
            }
        }
    }
}
