package dev.precedent.indexer.ingest.cache;

import static java.util.Comparator.comparingLong;

import dev.precedent.core.model.FileStamp;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.Listing;
import dev.precedent.indexer.store.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Stamps of the paths most likely to change. They are polled, since no event reports the creation of a root or a change
 * to a link's target.
 */
record RecentFiles(Map<Path, Optional<FileStamp>> stamps, List<DiscoveredFile> linked) {
    static final RecentFiles NONE = new RecentFiles(Map.of(), List.of());

    private static final int MAX_FILES = 24;

    static RecentFiles of(Listing listing, Set<String> links) {
        PriorityQueue<DiscoveredFile> newest =
                new PriorityQueue<>(comparingLong(file -> file.stamp().modifiedNanos()));
        for (DiscoveredFile file : listing.files().values()) {
            if (newest.size() < MAX_FILES) {
                newest.add(file);
            } else if (file.stamp().modifiedNanos() > newest.element().stamp().modifiedNanos()) {
                newest.remove();
                newest.add(file);
            }
        }
        Map<Path, Optional<FileStamp>> stamps = new HashMap<>();
        for (Path root : listing.roots()) {
            DiscoveredFile file = listing.files().get(root.toString());
            Optional<FileStamp> now = Optional.ofNullable(Discovery.stamp(root));
            // A folder created since the scan must count as changed.
            boolean unlisted = !listing.folders().containsKey(root) && Files.isDirectory(root);
            stamps.put(root, file != null ? Optional.of(file.stamp()) : unlisted ? Optional.empty() : now);
        }
        for (DiscoveredFile file : newest) {
            stamps.put(file.path(), Optional.of(file.stamp()));
            stamps.computeIfAbsent(Disk.folderOf(file.path()), folder -> Optional.ofNullable(Discovery.stamp(folder)));
        }
        return new RecentFiles(
                stamps,
                links.stream()
                        .map(listing.files()::get)
                        .filter(Objects::nonNull)
                        .toList());
    }

    /** There may be many links, so an idle watcher does not poll them. */
    List<Path> changed(boolean withLinks) {
        List<Path> changed = new ArrayList<>();
        for (DiscoveredFile file : withLinks ? linked : List.<DiscoveredFile>of()) {
            if (!file.stamp().equals(Discovery.stamp(file.path()))) {
                changed.add(file.path());
            }
        }
        stamps.forEach((path, stamp) -> {
            // Most roots are absent, and a check is much cheaper than an exception.
            if (stamp.isEmpty() ? path.toFile().exists() : !stamp.get().equals(Discovery.stamp(path))) {
                changed.add(path);
            }
        });
        return changed;
    }
}
