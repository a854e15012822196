package dev.precedent.indexer.ingest.discover;

import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.Gap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The result of one scan.
 *
 * @param folders each with its modification time in nanoseconds, read before it was listed, or {@link #UNSETTLED}
 * @param files by path
 * @param unreadable the folders that could not be listed
 * @param fullScan identifies the last full scan, of which this may be an update
 * @param updated the paths of the files that have been added, changed or removed since then
 */
public record Listing(
        List<Path> roots,
        Map<Path, Long> folders,
        Map<String, DiscoveredFile> files,
        List<Unreadable> unreadable,
        Object fullScan,
        Set<String> updated) {
    /** For a folder whose time may not show a further change: it has only just changed, or holds a link to nothing. */
    static final long UNSETTLED = Long.MIN_VALUE;

    public record Unreadable(@Nullable String agent, Gap gap) {}

    public static Listing empty() {
        return new Listing(
                new ArrayList<>(), new HashMap<>(), new HashMap<>(), new ArrayList<>(), new Object(), new HashSet<>());
    }

    Listing copy() {
        return new Listing(
                roots,
                new HashMap<>(folders),
                new HashMap<>(files),
                new ArrayList<>(unreadable),
                fullScan,
                new HashSet<>(updated));
    }

    /** Removes a file, or a folder and its contents. */
    void remove(Path path) {
        removeFile(FilePaths.text(path));
        unreadable.removeIf(folder -> Path.of(folder.gap().file()).startsWith(path));
        if (folders.containsKey(path)) {
            folders.keySet().removeIf(folder -> folder.startsWith(path));
            files.values().stream()
                    .filter(file -> file.path().startsWith(path))
                    .toList()
                    .forEach(file -> removeFile(file.stamp().path()));
        }
    }

    void removeFile(String path) {
        if (files.remove(path) != null) {
            updated.add(path);
        }
    }

    /** Adds what a scan of some paths has found. */
    void addAll(Listing part) {
        part.folders.forEach((folder, modified) -> folders.merge(folder, modified, Math::min));
        unreadable.addAll(part.unreadable);
        part.files.forEach(files::putIfAbsent);
        updated.addAll(part.files.keySet());
    }
}
