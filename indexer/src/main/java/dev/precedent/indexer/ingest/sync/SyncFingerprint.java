package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Hashes;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.Listing;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Caches the last sync's coverage under a fingerprint of the transcripts and the index. While that matches, the next
 * sync can return without opening the index.
 */
public final class SyncFingerprint {
    private SyncFingerprint() {}

    /** Returns the cached coverage if the fingerprint matches. The caller holds the write lock. */
    public static Optional<Coverage> cachedCoverage(Workspace workspace) throws IOException {
        String[] fields = Disk.read(workspace.store().syncFingerprint()).strip().split(" ", -1);
        if (!String.join(" ", fields).matches("\\w+ \\d{1,9} \\d{1,18}")
                || workspace.needsRecovery()
                || workspace.store().has(Store.Marker.UPGRADING)
                || !fields[0].equals(fingerprint(workspace, workspace.scan(true)))) {
            return Optional.empty();
        }
        return Optional.of(new Coverage(
                Integer.parseInt(fields[1]), Long.parseLong(fields[2]), 0, List.of(), 0, List.of(), null, null));
    }

    /** Saves the fingerprint, unless work is pending. The caller holds the write lock. */
    public static void save(Workspace workspace, ReadView view, Coverage coverage) throws IOException {
        // An unlisted file, as from another home folder, could vanish without changing the fingerprint.
        Map<String, DiscoveredFile> listed = view.remaining().listing().files();
        boolean allListed = view.catalog().stamps().stream().allMatch(stamp -> listed.containsKey(stamp.path()));
        if (allListed
                && view.isComplete(workspace)
                && coverage.complete()
                && coverage.lookedIn().isEmpty()) {
            Disk.replace(
                    workspace.store().syncFingerprint(),
                    fingerprint(workspace, view.remaining().listing()) + " " + coverage.files() + " "
                            + coverage.unparsed() + "\n");
        }
    }

    /** A sum, so that the order of the files does not matter. */
    private static String fingerprint(Workspace workspace, Listing listing) throws IOException {
        ExclusionPolicy policy = workspace.policy();
        long sum = Hashes.of(
                Schema.VERSION + " " + policy.version() + " "
                        + listing.unreadable().size(),
                policy.tombstones().text() + Disk.read(workspace.store().rememberedPaths()));
        for (DiscoveredFile file : listing.files().values()) {
            sum += hash(file.stamp());
        }
        Path index = workspace.store().currentIndex();
        if (index != null) {
            for (Path file : Disk.children(index)) {
                FileStamp stamp = Discovery.stamp(file);
                sum += stamp == null ? 0 : hash(stamp);
            }
        }
        return Long.toHexString(sum);
    }

    private static long hash(FileStamp stamp) {
        long hash = stamp.path().hashCode();
        for (long part : new long[] {stamp.size(), stamp.modifiedNanos(), stamp.fileKey()}) {
            hash = (Long.rotateLeft(hash, 31) ^ part) * 0x9E3779B97F4A7C15L;
        }
        return hash ^ (hash >>> 29);
    }
}
