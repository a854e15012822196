package dev.precedent.indexer.store.archive;

import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps archive files whose source cannot be identified, for manual inspection. */
public record Quarantine(Store store) {
    private static final String SUFFIX = ".damaged";

    /** Lists one folder, so it is cheap enough for every query. */
    public List<Path> files() throws IOException {
        return Disk.children(folder());
    }

    /** Includes files that the first release left in the shard folders. Lists the whole archive. */
    public List<Path> allFiles() throws IOException {
        return new Archive(store)
                .files().stream()
                        .filter(file -> file.toString().endsWith(SUFFIX))
                        .toList();
    }

    /** The key that a file had in the archive. */
    public static Optional<SourceKey> keyOf(Path file) {
        return SourceKey.parse(FileNames.name(file, 0).split("\\.", -1)[0]);
    }

    /** Moves a file here from the archive. */
    public void add(SourceKey key) throws IOException {
        move(key, new Archive(store).path(key));
    }

    /** Moves a file here from elsewhere in the store, unless an identical one is here. */
    public void addIfAbsent(SourceKey key, Path file) throws IOException {
        if (!hasCopyOf(file)) {
            move(key, file);
        }
    }

    public boolean hasCopyOf(Path other) throws IOException {
        for (Path file : allFiles()) {
            if (Disk.isReadableFile(file) && Files.mismatch(file, other) < 0) {
                return true;
            }
        }
        return false;
    }

    private void move(SourceKey key, Path file) throws IOException {
        Disk.createFolder(folder());
        Path target = folder().resolve(key + SUFFIX);
        for (int copy = 2; Files.exists(target); copy++) {
            target = folder().resolve(key + "." + copy + SUFFIX);
        }
        Disk.moveIntoPlace(file, target);
    }

    /** Deletes the files whose content is in the archive again. */
    public void removeRedundant() throws IOException {
        for (Path file : files()) {
            Optional<Path> archived = keyOf(file).map(new Archive(store)::path);
            if (archived.isPresent() && isRedundant(file, archived.get())) {
                Files.delete(file);
            }
        }
    }

    private boolean isRedundant(Path file, Path archived) throws IOException {
        if (!Disk.isReadableFile(file) || !Disk.isReadableFile(archived)) {
            return false;
        }
        SharedPieces shared = new SharedPieces(store);
        try (ArchiveFile own = ArchiveFile.open(archived, shared);
                ArchiveFile other = ArchiveFile.open(file, shared)) {
            return own.extent().length() > 0 && ArchiveComparison.containsAllOf(own, other);
        }
    }

    /** A source's quarantined paths, which need not exist. */
    List<Path> pathsOf(SourceKey key) throws IOException {
        return Stream.concat(
                        files().stream().filter(file -> keyOf(file).equals(Optional.of(key))),
                        Stream.of(new Archive(store).path(key).resolveSibling(key + SUFFIX)))
                .toList();
    }

    private Path folder() {
        return store.archive().resolve("damaged");
    }
}
