package dev.precedent.indexer.admin;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.index.SessionLog;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.SessionLogs;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.archive.ArchiveComparison;
import dev.precedent.indexer.store.archive.ArchiveFile;
import dev.precedent.indexer.store.archive.Quarantine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Refuses to overwrite a backup that holds the only copy of some history. */
final class OverwriteCheck {
    private static final int MAX_LISTED = 3;

    private OverwriteCheck() {}

    /** The new backup will hold the keys that are {@code wanted}. */
    static void requireReplaceable(Path file, Store store, Predicate<SourceKey> wanted) throws IOException {
        List<SourceKey> onlyInBackup = new ArrayList<>();
        Archive archive = new Archive(store);
        Tombstones tombstones = Tombstones.of(store);
        // Beside the backup, since the store's disk may be full.
        Path unpacked = Files.createTempFile(Disk.folderOf(file), ".precedent-", ".tmp");
        try (ZipFile zip = open(file)) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                Optional<SourceKey> key = BackupFile.keyOf(entry);
                key.ifPresent(held -> requireWanted(held, wanted, file));
                if (key.isPresent()) {
                    BackupFile.unpack(zip, entry, unpacked);
                    if (!new Quarantine(store).hasCopyOf(unpacked)
                            && !isAccountedFor(unpacked, zip, archive, tombstones)) {
                        onlyInBackup.add(key.get());
                    }
                }
            }
            for (SessionLog log : BackupFile.logs(zip)) {
                requireWanted(log.key(), wanted, file);
                Set<String> own = new SessionLogs(store)
                        .read(log.key()).stream()
                                .flatMap(found -> found.records().stream())
                                .map(Json::toString)
                                .collect(toSet());
                if (!tombstones.covers(log)
                        && (own.isEmpty()
                                || !log.records().stream()
                                        .skip(1)
                                        .map(Json::toString)
                                        .allMatch(own::contains))) {
                    onlyInBackup.add(log.key());
                }
            }
        } finally {
            Files.deleteIfExists(unpacked);
        }
        if (!onlyInBackup.isEmpty()) {
            throw new PrecedentException(
                    PrecedentException.Kind.STORE_DAMAGED,
                    ("%s may hold the only good copy of %d of its sources (such as %s), which the store %s neither holds whole nor has"
                                    + " forgotten. It was left untouched. Check --store, run precedent restore on it first, or back up to a new file.")
                            .formatted(
                                    file,
                                    onlyInBackup.size(),
                                    onlyInBackup.stream()
                                            .limit(MAX_LISTED)
                                            .map(SourceKey::toString)
                                            .collect(joining(", ")),
                                    store.folder()));
        }
    }

    private static void requireWanted(SourceKey key, Predicate<SourceKey> wanted, Path file) {
        if (!wanted.test(key)) {
            throw PrecedentException.usage(
                    "%s holds other sessions, and was left untouched. Name a new file for these.".formatted(file));
        }
    }

    private static ZipFile open(Path file) throws IOException {
        try {
            return BackupFile.open(file);
        } catch (PrecedentException unusable) {
            throw new PrecedentException(
                    unusable.kind(),
                    "%s is damaged or from a newer release, so what it holds is unknown. It was left untouched; back up to a new file."
                            .formatted(file),
                    unusable);
        }
    }

    private static boolean isAccountedFor(Path unpacked, ZipFile zip, Archive archive, Tombstones tombstones)
            throws IOException {
        try (ArchiveFile earlier = ArchiveFile.openRepaired(unpacked, archive.shared())) {
            Source source = earlier.source();
            boolean empty = earlier.extent().length() == 0 && !earlier.hasUnreadableEnd();
            if (source == null || empty) {
                return empty;
            }
            for (String piece : earlier.sharedPieces()) {
                if (zip.getEntry(Backup.SHARED + piece + Archive.SUFFIX) != null
                        && !archive.shared().isIntact(piece)) {
                    return tombstones.covers(source.name());
                }
            }
            // A restore gives a source the next free ordinal if its own is taken.
            for (int ordinal = source.ordinal();
                    Files.isReadable(archive.path(SourceKey.of(source.name(), ordinal)));
                    ordinal++) {
                try (ArchiveFile own = archive.read(SourceKey.of(source.name(), ordinal))) {
                    if (ArchiveComparison.containsAllOf(own, earlier)) {
                        return true;
                    }
                }
            }
            return tombstones.covers(source.name());
        }
    }
}
