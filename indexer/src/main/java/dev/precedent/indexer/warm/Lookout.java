package dev.precedent.indexer.warm;

import dev.precedent.indexer.discover.Discovery;
import dev.precedent.indexer.discover.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Keeps a listing current by looking only at what has changed. When in any doubt, it looks at everything. */
public final class Lookout implements Closeable {
    private final @Nullable FileEvents events;
    private volatile RecentFiles recent = RecentFiles.NONE;
    private List<Discovery.Root> roots = List.of();

    /** Null unless every folder in it is being watched. */
    private @Nullable Listing known;

    Lookout(Path store) {
        events = FileEvents.open(store);
    }

    synchronized Listing scan(Discovery discovery, boolean thorough) throws IOException {
        Listing earlier = known;
        known = null;
        List<Discovery.Root> wanted = discovery.roots();
        boolean quick = !thorough && earlier != null && wanted.equals(roots);
        Optional<Set<Path>> reported = events == null ? Optional.empty() : quick ? events.take() : events.drain(false);
        roots = wanted;
        if (earlier == null || reported.isEmpty()) {
            return keep(discovery, discovery.scan());
        }
        reported.get().addAll(recent.changed());
        if (reported.get().isEmpty()) {
            known = earlier;
            return earlier;
        }
        return keep(discovery, discovery.rescan(earlier, reported.get()));
    }

    private Listing keep(Discovery discovery, Listing first) throws IOException {
        Listing listing = first;
        for (List<Path> added = watch(listing); added != null; added = watch(listing)) {
            if (added.isEmpty()) {
                known = listing;
                break;
            }
            listing = added.size() > 100 ? discovery.scan() : discovery.rescan(listing, added);
        }
        recent = RecentFiles.of(listing);
        return listing;
    }

    /** The folders that are newly watched; null if not all can be. */
    private @Nullable List<Path> watch(Listing listing) {
        if (events == null) {
            return null;
        }
        try {
            events.keepOnly(listing.folders());
            return events.watch(listing.folders());
        } catch (IOException outOfWatches) {
            return null;
        }
    }

    /** Waits at most this long, and tells whether a scan is likely to find something. */
    public boolean awaitChange(Duration time) throws InterruptedException {
        if (events == null) {
            Thread.sleep(time);
        }
        return (events != null && events.awaitChange(time)) || !recent.changed().isEmpty();
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(events);
    }
}
