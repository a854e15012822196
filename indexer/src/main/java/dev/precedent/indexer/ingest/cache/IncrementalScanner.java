package dev.precedent.indexer.ingest.cache;

import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Keeps a listing current by rescanning only changed paths. Falls back to a full scan. Thread-safe. */
public final class IncrementalScanner implements Closeable {
    /** With more changed paths or new folders, a full scan is cheaper. */
    private static final int MAX_RESCANS = 100;

    /** Writes from another machine raise no events, and FAT does not keep the times of folders. */
    private static final String UNRELIABLE_VOLUMES =
            "(?i)nfs.*|cifs|smb.*|afpfs|webdav|9p|.*fuse.*|virtiofs|drvfs|ceph|vboxsf|.*fat.*|msdos";

    private final @Nullable FileEvents events;
    private volatile RecentFiles recent = RecentFiles.NONE;
    private final Set<String> links = new HashSet<>();
    private final Set<Path> reliableRoots = new HashSet<>();
    private List<Discovery.Place> roots = List.of();

    /** Null if the next scan must be a full one. */
    private @Nullable Listing cached;

    /** Whether every folder of the cached listing is being watched. */
    private boolean watched;

    IncrementalScanner(Path store, boolean useEvents) {
        events = useEvents ? FileEvents.open(store) : null;
    }

    synchronized Listing scan(Discovery discovery, boolean thorough) throws IOException {
        List<Discovery.Place> wanted = discovery.roots();
        Listing earlier = thorough || !wanted.equals(roots) ? null : cached;
        cached = null;
        roots = wanted;
        Optional<Set<Path>> reported = changedSince(earlier);
        if (earlier == null || reported.isEmpty()) {
            Listing all = discovery.scan();
            links.clear();
            trackLinks(all, all.files().keySet());
            return watchAndCache(discovery, all, path -> true);
        }
        Set<Path> changed = reported.get();
        changed.addAll(recent.changed(true));
        if (changed.isEmpty()) {
            cached = earlier;
            return earlier;
        }
        Listing listing = discovery.rescan(earlier, changed);
        trackLinks(listing, listing.updated());
        return watchAndCache(discovery, listing, folder -> changed.stream().anyMatch(folder::startsWith));
    }

    /** Empty if everything must be scanned. */
    private Optional<Set<Path>> changedSince(@Nullable Listing earlier) {
        if (events != null) {
            if (earlier != null && watched) {
                return events.take();
            }
            events.drain(false);
        }
        return Optional.ofNullable(earlier)
                .map(StampComparison::changedSince)
                .filter(changed -> changed.size() <= MAX_RESCANS);
    }

    private void trackLinks(Listing listing, Set<String> unseen) {
        if (events == null) {
            return;
        }
        for (String path : unseen) {
            DiscoveredFile file = listing.files().get(path);
            if (file != null && Files.isSymbolicLink(file.path())) {
                links.add(path);
            }
        }
    }

    private Listing watchAndCache(Discovery discovery, Listing first, Predicate<Path> maybeReplaced)
            throws IOException {
        Listing listing = first;
        if (areReliable(listing.roots())) {
            List<Path> added = watch(listing, maybeReplaced);
            for (; added != null && !added.isEmpty(); added = watch(listing, folder -> false)) {
                listing = added.size() > MAX_RESCANS ? discovery.scan() : discovery.rescan(listing, added);
            }
            watched = added != null;
            cached = listing;
        }
        recent = RecentFiles.of(listing, links);
        return listing;
    }

    /** Returns the newly watched folders, or null if not all can be watched. */
    private @Nullable List<Path> watch(Listing listing, Predicate<Path> maybeReplaced) {
        if (events == null) {
            return null;
        }
        try {
            events.keepOnly(listing.folders().keySet());
            return events.watch(listing.folders().keySet(), maybeReplaced);
        } catch (IOException outOfWatches) {
            return null;
        }
    }

    private boolean areReliable(List<Path> paths) {
        try {
            for (Path root : paths) {
                if (!reliableRoots.contains(root) && Files.exists(root)) {
                    // A Windows share gives the type of the server's volume.
                    if (root.toString().startsWith("\\\\")
                            || Files.getFileStore(root).type().matches(UNRELIABLE_VOLUMES)) {
                        return false;
                    }
                    reliableRoots.add(root);
                }
            }
            return true;
        } catch (IOException unknown) {
            return false;
        }
    }

    /** Waits at most this long, and returns whether a scan is likely to find changes. */
    public boolean awaitChange(Duration time) throws InterruptedException {
        if (events == null) {
            Thread.sleep(time);
        }
        return (events != null && events.awaitChange(time))
                || !recent.changed(false).isEmpty();
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(events);
    }
}
