package dev.precedent.indexer.ingest.sync;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.Listing;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The work needed to bring the index up to date. Computing it reads no transcript.
 *
 * @param changed the files to read, newest first
 * @param behind the sources with unindexed archive bytes, or an unfinished last line that has timed out
 * @param vanished the sources whose file is gone
 * @param staleStamps the stamps of files that are gone
 */
public record SyncPlan(
        Listing listing,
        List<DiscoveredFile> changed,
        List<Checkpoint> behind,
        List<Checkpoint> vanished,
        List<FileStamp> staleStamps) {
    /** How long to wait for a half-written last line. */
    static final Duration IDLE_TIME = Duration.ofMinutes(1);

    static SyncPlan of(Listing listing, Catalog catalog, ExclusionPolicy policy, Instant now) {
        return of(listing, catalog, policy, now, file -> false);
    }

    /** @param forced files to read even if they look unchanged */
    static SyncPlan of(
            Listing listing, Catalog catalog, ExclusionPolicy policy, Instant now, Predicate<DiscoveredFile> forced) {
        return of(
                listing.files().values(),
                catalog.checkpoints(),
                catalog.stamps(),
                listing,
                catalog,
                policy,
                now,
                forced);
    }

    /** Checks only these files. All others must be known to be up to date, and none may have vanished. */
    static SyncPlan among(
            List<DiscoveredFile> files, Listing listing, Catalog catalog, ExclusionPolicy policy, Instant now) {
        // A side file that was left out may now have its transcript.
        Collection<DiscoveredFile> toCheck = files.isEmpty() || !policy.restricts()
                ? files
                : Stream.concat(
                                files.stream(),
                                listing.files().values().stream()
                                        .filter(file -> file.name() != null
                                                && file.name().side()))
                        .distinct()
                        .toList();
        return of(toCheck, catalog.unfinished(), List.of(), listing, catalog, policy, now, file -> false);
    }

    private static SyncPlan of(
            Collection<DiscoveredFile> files,
            Collection<Checkpoint> checkpoints,
            Collection<FileStamp> stamps,
            Listing listing,
            Catalog catalog,
            ExclusionPolicy policy,
            Instant now,
            Predicate<DiscoveredFile> forced) {
        LongSupplier rules = policy::version;
        List<Checkpoint> behind = new ArrayList<>();
        List<Checkpoint> vanished = new ArrayList<>();
        Set<String> vanishedNames = new HashSet<>();
        for (Checkpoint checkpoint : checkpoints) {
            Source source = checkpoint.source();
            DiscoveredFile file = listing.files().get(source.path());
            boolean replaced = catalog.isReplaced(source.key());
            if (file == null && source.onDisk() && !replaced && isGone(source.path())) {
                vanished.add(checkpoint);
                vanishedNames.add(source.name().identity());
            } else if (checkpoint.isBehind()
                    || (checkpoint.endsInHalfLine() && (replaced || file == null || isIdle(file, now)))) {
                behind.add(checkpoint);
            }
        }
        List<DiscoveredFile> changed = new ArrayList<>();
        int listedStamps = 0;
        for (DiscoveredFile file : files) {
            SourceName name = file.name();
            FileStamp before = catalog.stamp(file.stamp().path());
            listedStamps += before == null ? 0 : 1;
            // A second copy of a file that has gone is now the only one.
            boolean onlyCopy = name != null && !vanishedNames.isEmpty() && vanishedNames.contains(name.identity());
            boolean differs = onlyCopy || forced.test(file) || !file.stamp().isUnchanged(before, rules);
            if (differs && (name == null || !policy.tombstones().covers(name))) {
                changed.add(file);
            }
        }
        if (policy.restricts()) {
            dropOrphanedSideFiles(changed, catalog, policy);
        }
        changed.sort((one, other) ->
                Long.compare(other.stamp().modifiedNanos(), one.stamp().modifiedNanos()));
        behind.sort((one, other) -> Long.compare(modified(other, listing), modified(one, listing)));
        List<FileStamp> staleStamps = new ArrayList<>();
        if (listedStamps != stamps.size()) {
            for (FileStamp stamp : stamps) {
                if (!listing.files().containsKey(stamp.path()) && isGone(stamp.path())) {
                    staleStamps.add(stamp);
                }
            }
        }
        return new SyncPlan(listing, changed, behind, vanished, staleStamps);
    }

    /** A side file names no project, and an attachment may be a forgotten session's, so each needs its transcript. */
    private static void dropOrphanedSideFiles(List<DiscoveredFile> changed, Catalog catalog, ExclusionPolicy policy) {
        if (changed.stream()
                .noneMatch(file -> file.name() != null && file.name().side())) {
            return;
        }
        SourceLookup sources = new SourceLookup(catalog);
        Set<String> pending = changed.stream()
                .map(DiscoveredFile::name)
                .filter(name -> name != null && !name.side())
                .map(name -> SourceLookup.session(requireNonNull(name)))
                .collect(toSet());
        changed.removeIf(file -> file.name() != null
                && file.name().side()
                && (policy.excludesAny()
                        || (file.name().isAttachment()
                                && policy.tombstones().coversAnyOf(file.name().agent())))
                && !file.name().session().isEmpty()
                && !sources.hasTranscriptFor(file.name())
                && !pending.contains(SourceLookup.session(file.name())));
    }

    /** Checks the disk, not the listing, since the store may have been synced from another home folder. */
    static boolean isGone(String path) {
        return Files.notExists(FilePaths.parse(path));
    }

    static boolean isIdle(DiscoveredFile file, Instant now) {
        return Duration.between(file.stamp().modified(), now).abs().compareTo(IDLE_TIME) >= 0;
    }

    private static long modified(Checkpoint checkpoint, Listing listing) {
        DiscoveredFile file = listing.files().get(checkpoint.source().path());
        return file == null ? 0 : file.stamp().modifiedNanos();
    }

    public boolean isEmpty() {
        return changed.isEmpty() && behind.isEmpty() && vanished.isEmpty() && staleStamps.isEmpty();
    }

    public SyncPlan skipping(Set<String> paths) {
        return new SyncPlan(
                listing,
                changed.stream()
                        .filter(file -> !paths.contains(file.stamp().path()))
                        .toList(),
                behind,
                vanished,
                staleStamps);
    }
}
