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
 * @param files by path
 * @param unreadable the folders that could not be listed
 */
public record Listing(
        List<Path> roots, Set<Path> folders, Map<String, DiscoveredFile> files, List<Unreadable> unreadable) {
    public record Unreadable(@Nullable String agent, Gap gap) {}

    public static Listing empty() {
        return new Listing(new ArrayList<>(), new HashSet<>(), new HashMap<>(), new ArrayList<>());
    }

    Listing copy() {
        return new Listing(roots, new HashSet<>(folders), new HashMap<>(files), new ArrayList<>(unreadable));
    }

    /** Removes a file, or a folder and its contents. */
    void remove(Path path) {
        files.remove(FilePaths.text(path));
        unreadable.removeIf(folder -> Path.of(folder.gap().file()).startsWith(path));
        if (folders.contains(path)) {
            folders.removeIf(folder -> folder.startsWith(path));
            files.values().removeIf(file -> file.path().startsWith(path));
        }
    }
}
