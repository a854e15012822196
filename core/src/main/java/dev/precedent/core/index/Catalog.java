package dev.precedent.core.index;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.jspecify.annotations.Nullable;

/** Holds the checkpoints and file stamps of an index snapshot. Thread-safe. */
public final class Catalog {
    public static final Catalog EMPTY = new Catalog(List.of(), List.of(), Map.of(), null, null);

    private final Map<SourceKey, Checkpoint> checkpoints;
    private final Map<String, FileStamp> stamps;
    private final Map<Object, SegmentCatalog> segments;
    private final Set<SourceKey> replaced = new HashSet<>();
    private final List<Checkpoint> unfinished = new ArrayList<>();
    private final @Nullable TeamSessions team;
    private final Map<SourceKey, Checkpoint> teamSources = new HashMap<>();

    /** This snapshot's once its sessions are assembled. Until then an earlier snapshot's, if any, for reuse. */
    private volatile @Nullable SessionAssembly assembly;

    private @Nullable Sessions sessions;
    private @Nullable FileCounts fileCounts;

    private Catalog(
            Collection<Checkpoint> allCheckpoints,
            Collection<FileStamp> allStamps,
            Map<Object, SegmentCatalog> segments,
            @Nullable SessionAssembly earlier,
            @Nullable TeamSessions team) {
        this.segments = segments;
        this.team = team;
        assembly = earlier;
        checkpoints = HashMap.newHashMap(allCheckpoints.size());
        stamps = HashMap.newHashMap(allStamps.size());
        for (Checkpoint checkpoint : allCheckpoints) {
            checkpoints.put(checkpoint.key(), checkpoint);
            if (checkpoint.isBehind()
                    || checkpoint.endsInHalfLine()
                    || !checkpoint.facts().gaps().isEmpty()) {
                unfinished.add(checkpoint);
            }
            if (checkpoint.source().replaces() != null) {
                replaced.add(checkpoint.source().replaces());
            }
        }
        for (FileStamp stamp : allStamps) {
            stamps.put(stamp.path(), stamp);
        }
    }

    public static Catalog of(IndexReader reader) throws IOException {
        return EMPTY.next(reader);
    }

    /** The catalog of a later snapshot. It decodes only new segments, and assembles only the sessions that have changed. */
    public Catalog next(IndexReader reader) throws IOException {
        List<Checkpoint> allCheckpoints = new ArrayList<>(checkpoints.size() + 1);
        List<FileStamp> allStamps = new ArrayList<>(stamps.size() + 1);
        Map<Object, SegmentCatalog> allSegments = new HashMap<>();
        for (LeafReaderContext leaf : reader.leaves()) {
            Object key = SegmentCatalog.keyOf(leaf.reader());
            SegmentCatalog segment = SegmentCatalog.of(leaf.reader(), segments.get(key));
            allSegments.put(key, segment);
            segment.addMissingFrom(SegmentCatalog.EMPTY, allCheckpoints, allStamps);
        }
        return new Catalog(allCheckpoints, allStamps, allSegments, assembly, null);
    }

    /** The checkpoints and stamps that only one of two catalogs has. After a merge, some that both have are among them. */
    public record Difference(List<Checkpoint> checkpoints, List<FileStamp> stamps) {}

    public Difference differenceFrom(Catalog other) {
        Difference difference = new Difference(new ArrayList<>(), new ArrayList<>());
        addMissingFrom(other, difference);
        other.addMissingFrom(this, difference);
        return difference;
    }

    private void addMissingFrom(Catalog other, Difference difference) {
        segments.forEach((key, segment) -> segment.addMissingFrom(
                other.segments.getOrDefault(key, SegmentCatalog.EMPTY), difference.checkpoints(), difference.stamps()));
    }

    /** Adds the team's sessions. Their sources can be looked up, but are not among {@link #checkpoints}. */
    public Catalog with(TeamSessions fetched) {
        Catalog both = new Catalog(checkpoints.values(), stamps.values(), segments, null, fetched);
        for (Session session : fetched.sessions()) {
            for (Checkpoint source : session.sources()) {
                both.teamSources.put(source.key(), source);
                Optional.ofNullable(source.source().replaces()).ifPresent(both.replaced::add);
            }
        }
        both.sessions = new Sessions(
                Stream.concat(sessions().all().stream(), fetched.sessions().stream())
                        .toList(),
                sessions(),
                false);
        return both;
    }

    /** Null unless the query includes the team. */
    public @Nullable TeamSessions team() {
        return team;
    }

    /** The term counts of the team's entries that are not in this snapshot. */
    public TermCounts unfetched() {
        return team == null ? TermCounts.NONE : team.unfetched();
    }

    /** Whether every entry that the query matches is in this snapshot. */
    public boolean hasAllMatches() {
        return team == null || team.hasAllMatches();
    }

    /** Assembled on first use, since a writer does not need them. */
    public synchronized Sessions sessions() {
        if (sessions == null) {
            SessionAssembly own = SessionAssembly.of(this, assembly);
            assembly = own;
            sessions = own.sessions();
        }
        return sessions;
    }

    /** The counts for all sessions. */
    synchronized FileCounts fileCounts() {
        if (fileCounts == null) {
            fileCounts = FileCounts.of(sessions().all(), session -> true, this);
        }
        return fileCounts;
    }

    public Collection<Checkpoint> checkpoints() {
        return checkpoints.values();
    }

    public @Nullable Checkpoint checkpoint(SourceKey key) {
        Checkpoint own = checkpoints.get(key);
        return own != null ? own : teamSources.get(key);
    }

    /** The few sources that have bytes which are not indexed. */
    public List<Checkpoint> unfinished() {
        return unfinished;
    }

    public Collection<FileStamp> stamps() {
        return stamps.values();
    }

    public @Nullable FileStamp stamp(String path) {
        return stamps.get(path);
    }

    /** Whether a newer generation has replaced this source. */
    public boolean isReplaced(SourceKey key) {
        return replaced.contains(key);
    }
}
