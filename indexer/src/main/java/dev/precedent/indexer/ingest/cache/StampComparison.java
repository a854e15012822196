package dev.precedent.indexer.ingest.cache;

import static java.util.stream.Collectors.toCollection;

import dev.precedent.core.model.FilePaths;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.Listing;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Finds what has changed since a listing without file events, and without listing a folder: a folder's time shows whether
 * names have come or gone.
 */
final class StampComparison {
    private StampComparison() {}

    static Set<Path> changedSince(Listing listing) {
        Set<Path> changed = new HashSet<>();
        changed.addAll(listing.folders().entrySet().parallelStream()
                .filter(folder -> folder.getValue() != Discovery.modifiedNanos(folder.getKey()))
                .map(Map.Entry::getKey)
                .toList());
        changed.addAll(listing.files().values().parallelStream()
                .filter(file -> !file.stamp().equals(Discovery.stamp(file.path())))
                .map(DiscoveredFile::path)
                .toList());
        listing.unreadable()
                .forEach(folder -> changed.add(FilePaths.parse(folder.gap().file())));
        // A changed folder is listed again with all that is below it.
        return changed.stream()
                .filter(path -> !changed.contains(path.getParent()))
                .collect(toCollection(HashSet::new));
    }
}
