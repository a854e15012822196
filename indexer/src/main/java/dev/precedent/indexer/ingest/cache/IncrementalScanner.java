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
    private final @Nullable FileEvents events;
    private volatile RecentFiles recent = RecentFiles.NONE;
    private final Set<String> links = new HashSet<>();
    private final Set<Path> localRoots = new HashSet<>();
    private List<Discovery.Place> roots = List.of();

    /** Null unless every folder in it is being watched. */
    private @Nullable Listing cached;

    IncrementalScanner(Path store) {
        events = FileEvents.open(store);
    }

    synchronized Listing scan(Discovery discovery, boolean thorough) throws IOException {
        Listing earlier = cached;
        cached = null;
        List<Discovery.Place> wanted = discovery.roots();
        boolean quick = !thorough && earlier != null && wanted.equals(roots);
        Optional<Set<Path>> reported = events == null ? Optional.empty() : quick ? events.take() : events.drain(false);
        roots = wanted;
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

    private void trackLinks(Listing listing, Set<String> unseen) {
        for (String path : events == null ? Set.<String>of() : unseen) {
            DiscoveredFile file = listing.files().get(path);
            if (file != null && Files.isSymbolicLink(file.path())) {
                links.add(path);
            }
        }
    }

    private Listing watchAndCache(Discovery discovery, Listing first, Predicate<Path> maybeReplaced)
            throws IOException {
        Listing listing = first;
        for (List<Path> added = watch(listing, maybeReplaced); added != null; added = watch(listing, folder -> false)) {
            if (added.isEmpty()) {
                cached = listing;
                break;
            }
            listing = added.size() > 100 ? discovery.scan() : discovery.rescan(listing, added);
        }
        recent = RecentFiles.of(listing, links);
        return listing;
    }

    /** Returns the newly watched folders, or null if not all can be watched. */
    private @Nullable List<Path> watch(Listing listing, Predicate<Path> maybeReplaced) {
        try {
            if (events == null || isRemote(listing.roots())) {
                return null;
            }
            events.keepOnly(listing.folders());
            return events.watch(listing.folders(), maybeReplaced);
        } catch (IOException outOfWatches) {
            return null;
        }
    }

    /** Writes from another machine raise no events. */
    private boolean isRemote(List<Path> paths) throws IOException {
        for (Path root : paths) {
            if (Files.exists(root) && !localRoots.contains(root)) {
                if (Files.getFileStore(root).type().matches("nfs.*|cifs|smb.*|9p|fuse.*|virtiofs|drvfs|ceph|vboxsf")) {
                    return true;
                }
                localRoots.add(root);
            }
        }
        return false;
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
