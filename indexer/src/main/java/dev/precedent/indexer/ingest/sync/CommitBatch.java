package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.decode.Batch;
import dev.precedent.core.decode.Decoder;
import dev.precedent.core.decode.IndexedEntries;
import dev.precedent.core.decode.RecoveredEntries;
import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.EntryReader;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.ReadPosition;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.Repositories;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.archive.ShortArchiveException;
import dev.precedent.indexer.store.archive.SliceReader;
import dev.precedent.indexer.store.archive.SourceLog;
import dev.precedent.indexer.store.index.Index;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The state shared by the sync tasks between two index commits. Thread-safe.
 *
 * <p>Each source is processed at most once per batch. A task therefore finds all earlier entries in the last commit,
 * and can amend its own in memory before Lucene sees them.
 */
final class CommitBatch {
    final Index index;
    final SourceLog.Opener logs;
    final Catalog catalog;
    final SourceLookup sources;
    final SyncPlan plan;
    final ExclusionPolicy policy;
    final SyncOptions options;
    final SyncCounters counters;
    final Instant now;

    private final Set<SourceKey> claimed = ConcurrentHashMap.newKeySet();
    private volatile boolean unfinished;
    private volatile boolean waiting;

    CommitBatch(
            Index index,
            SourceLog.Opener logs,
            Catalog catalog,
            SyncPlan plan,
            ExclusionPolicy policy,
            SyncOptions options,
            SyncCounters counters,
            Instant now) {
        this.index = index;
        this.logs = logs;
        this.catalog = catalog;
        this.plan = plan;
        this.policy = policy;
        this.options = options;
        this.counters = counters;
        this.now = now;
        sources = new SourceLookup(catalog);
    }

    /** Returns false if another task in this batch has claimed the source. */
    boolean claim(SourceKey source) {
        return claimed.add(source);
    }

    /** Requests another batch. */
    void leaveUnfinished() {
        unfinished = true;
    }

    /** Requests another batch if this one adds a source, which a deferred side file may need. */
    void retryAfterOthers() {
        waiting = true;
    }

    boolean isUnfinished() {
        return unfinished || (waiting && claimed.stream().anyMatch(source -> catalog.checkpoint(source) == null));
    }

    /** The stamp for a multi-session file that has been read. With exclusions, it is read again when they change. */
    FileStamp stampOf(DiscoveredFile file) {
        return policy.excludesAny() ? file.stamp().withRules(policy.version()) : file.stamp();
    }

    /** Records a file as left out, so that it is checked again only when it or the exclusions change. */
    void skip(DiscoveredFile file) throws IOException {
        index.put(file.stamp().withRules(policy.version()));
    }

    /** Whether {@code --verify} has yet to compare this file with the archive. */
    boolean needsVerifying(String path) {
        return options.verify() && !counters.verified.contains(path);
    }

    void failed(DiscoveredFile file, UnreadableException failure) {
        String path = file.stamp().path();
        if (failure.isVanished() && SyncPlan.isGone(path)) {
            leaveUnfinished();
        } else {
            counters.failures.put(path, new Gap(path, Gap.Reason.UNREADABLE, 0, 1, failure.getMessage()));
        }
    }

    AdapterState stateOf(Checkpoint checkpoint) throws IOException {
        return catalog.checkpoint(checkpoint.key()) == null
                ? new AdapterState()
                : new EntryReader(index.reader(), SliceResolver.NONE).stateOf(checkpoint.key());
    }

    /**
     * Indexes a log's pending bytes, up to the per-source limit, and returns the new checkpoint.
     *
     * @param fromDisk whether the transcript was just read, so that its project is looked up on disk too
     */
    Checkpoint indexLog(Checkpoint known, SourceLog log, AdapterState state, boolean fromDisk) throws IOException {
        Checkpoint start = known.with(log.source(), log.extent());
        Batch decoded = decode(start, log, state);
        if (fromDisk) {
            log.setSource(withProject(decoded.checkpoint(), known.project()));
        }
        log.fsync();
        Checkpoint reached = decoded.checkpoint().with(log.source(), log.extent());
        index.apply(decoded.at(reached));

        counters.entriesAdded.add(
                reached.facts().counts().entries() - known.facts().counts().entries());
        counters.bytesIndexed.add(
                reached.position().scanned() - start.position().scanned());
        if (!reached.source().name().isPromptLog()) {
            counters.grownSessions.addAll(SourceLookup.sessionsOf(reached));
        }
        if (reached.isBehind()) {
            leaveUnfinished();
        }
        return reached;
    }

    /** Adds project details from the file system, which may be gone by the time of a rebuild. */
    private static Source withProject(Checkpoint reached, @Nullable String knownProject) {
        Source source = reached.source();
        String beside = reached.project() == null
                ? Repositories.projectBeside(source.name(), FilePaths.parse(source.path()))
                : source.project();
        String project = reached.project() == null ? beside : reached.project();
        return project == null || (project.equals(knownProject) && source.checkout() != null)
                ? source
                : source.withProject(beside, Repositories.checkoutOf(project));
    }

    private Batch decode(Checkpoint start, SourceLog log, AdapterState state) throws IOException {
        ReadPosition position = start.position();
        // A long line is reread from its start in each batch, so the limit grows with it.
        long limit = Math.max(options.bytesPerSource(), position.scanned() - position.offset());
        try (SliceReader slices = new SliceReader(logs.archive(), catalog, gap -> {})) {
            IndexedEntries earlier = position.scanned() == 0
                    ? null
                    : new EntryReader(index.reader(), slices).indexedEntries(start.key());
            Decoder decoder = new Decoder(Agents.forSource(start.source().name()), start, state, earlier);
            try (InputStream bytes = log.read(position.offset(), gap -> decoder.damaged(gap, recovered(start.key())))) {
                return decoder.decode(
                        bytes,
                        Math.min(start.extent().length(), position.scanned() + limit),
                        options.recordsPerSource());
            }
        }
    }

    private RecoveredEntries recovered(SourceKey key) {
        try {
            return logs.archive().recovered(key);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Opens a claimed source's log. Returns null if it needed repair, which defers it to the next batch. */
    @Nullable
    SourceLog open(Checkpoint known) throws IOException {
        try {
            return logs.open(known);
        } catch (ShortArchiveException damaged) {
            Repair.apply(known, repair(known), index);
            leaveUnfinished();
            return null;
        }
    }

    private Checkpoint repair(Checkpoint known) throws IOException {
        return new Repair(logs.archive(), index.reader(), catalog, Schema.VERSION).run(known);
    }

    /** Records that a transcript is gone, and verifies the archive file, now the only copy. */
    void markGone(Checkpoint known) throws IOException {
        Checkpoint repaired = logs.writesStore() ? repair(known) : known;
        if (repaired.position().equals(known.position())) {
            indexArchived(repaired, Source::gone);
        } else {
            Repair.apply(known, repaired, index);
            leaveUnfinished();
        }
    }

    /** Updates a source's metadata and indexes its archived bytes, without reading the transcript. */
    void indexArchived(Checkpoint known, UnaryOperator<Source> change) throws IOException {
        try (SourceLog log = open(known)) {
            if (log != null) {
                log.setSource(change.apply(log.source()));
                indexLog(known, log, stateOf(known), false);
            }
        }
    }
}
