package dev.precedent.indexer.sync;

import dev.precedent.core.adapter.State;
import dev.precedent.core.agents.Agents;
import dev.precedent.core.decode.Batch;
import dev.precedent.core.decode.Decoder;
import dev.precedent.core.decode.Earlier;
import dev.precedent.core.decode.Salvage;
import dev.precedent.core.history.Catalog;
import dev.precedent.core.history.Entries;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Position;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.schema.Quotations;
import dev.precedent.core.schema.Schema;
import dev.precedent.indexer.archive.Archive;
import dev.precedent.indexer.archive.QuoteReader;
import dev.precedent.indexer.archive.ShortArchiveException;
import dev.precedent.indexer.archive.SourceLog;
import dev.precedent.indexer.discover.Found;
import dev.precedent.indexer.discover.Repositories;
import dev.precedent.indexer.index.Index;
import dev.precedent.indexer.tail.UnreadableException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the turns between two commits share.
 *
 * <p>A source gets one turn a round. All that a turn must look up is therefore in the last commit, and its own entries
 * can be amended in memory before Lucene sees them.
 */
final class Round {
    final Index index;
    final SourceLog.Opener logs;
    final Catalog catalog;
    final Sources sources;
    final Plan plan;
    final Policy policy;
    final PassOptions options;
    final Totals totals;
    final Instant now;

    private final Set<SourceKey> claimed = ConcurrentHashMap.newKeySet();
    private volatile boolean unfinished;
    private volatile boolean waiting;

    Round(
            Index index,
            SourceLog.Opener logs,
            Catalog catalog,
            Plan plan,
            Policy policy,
            PassOptions options,
            Totals totals,
            Instant now) {
        this.index = index;
        this.logs = logs;
        this.catalog = catalog;
        this.plan = plan;
        this.policy = policy;
        this.options = options;
        this.totals = totals;
        this.now = now;
        sources = new Sources(catalog);
    }

    /** Takes a source's turn, unless it has been taken. */
    boolean claim(SourceKey source) {
        return claimed.add(source);
    }

    /** Asks for another round. */
    void leaveUnfinished() {
        unfinished = true;
    }

    /** Asks for another round if this one adds a source that a side file may be waiting for. */
    void retryAfterOthers() {
        waiting = true;
    }

    boolean isUnfinished() {
        return unfinished || (waiting && claimed.stream().anyMatch(source -> catalog.checkpoint(source) == null));
    }

    /** Notes that a file of several sessions has been read, of which the exclusions may have kept some out. */
    void markRead(Found file) throws IOException {
        index.put(policy.excludesAny() ? file.mark().passedOver(policy.version()) : file.mark());
    }

    void failed(Found file, UnreadableException failure) {
        String path = file.mark().path();
        if (failure.isVanished() && Plan.isGone(path)) {
            leaveUnfinished();
        } else {
            totals.failures.put(path, new Gap(path, Gap.Reason.UNREADABLE, 0, 1, failure.getMessage()));
        }
    }

    State stateOf(Checkpoint checkpoint) throws IOException {
        return catalog.checkpoint(checkpoint.key()) == null
                ? new State()
                : new Entries(index.reader(), Quotations.NONE).stateOf(checkpoint.key());
    }

    /** Brings the index closer to a log, with this turn's share of its bytes, and returns the new checkpoint. */
    Checkpoint index(Checkpoint known, SourceLog log, State state, boolean fromDisk) throws IOException {
        Checkpoint start = known.with(log.source(), log.extent());
        Batch batch = decode(start, log, state);
        if (fromDisk) {
            log.note(placed(batch.checkpoint(), known.project()));
        }
        log.finish();
        Checkpoint reached = batch.checkpoint().with(log.source(), log.extent());
        index.apply(batch.at(reached));
        totals.entriesAdded.add(
                reached.facts().tally().entries() - known.facts().tally().entries());
        totals.bytesIndexed.add(reached.position().scanned() - start.position().scanned());
        if (!reached.source().name().isPromptLog()) {
            totals.grownSessions.addAll(Sources.sessionsOf(reached));
        }
        if (reached.isBehind()) {
            leaveUnfinished();
        }
        return reached;
    }

    /** The source with what the disk tells of its project now, which it may no longer tell at a rebuild. */
    private static Source placed(Checkpoint reached, @Nullable String knownProject) {
        Source source = reached.source();
        String beside = reached.project() == null
                ? Repositories.projectBeside(source.name(), FilePaths.parse(source.path()))
                : source.project();
        String project = reached.project() == null ? beside : reached.project();
        return project == null || project.equals(knownProject)
                ? source
                : source.placed(beside, Repositories.mainCheckoutOf(project));
    }

    private Batch decode(Checkpoint start, SourceLog log, State state) throws IOException {
        Position position = start.position();
        // A long line is read again from its start in each turn, so the turns grow with it.
        long share = Math.max(options.turnBytes(), position.scanned() - position.offset());
        try (QuoteReader quotes = new QuoteReader(logs.archive(), catalog, gap -> {})) {
            Earlier earlier =
                    position.scanned() == 0 ? null : new Entries(index.reader(), quotes).earlierIn(start.key());
            Decoder decoder = new Decoder(Agents.reading(start.source().name()), start, state, earlier);
            try (InputStream bytes = log.read(position.offset(), gap -> decoder.damaged(gap, salvage(start.key())))) {
                return decoder.decode(
                        bytes, Math.min(start.extent().length(), position.scanned() + share), options.turnRecords());
            }
        }
    }

    private Salvage salvage(SourceKey key) {
        try {
            return logs.archive().salvage(key);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A claimed source's log. Null if it had to be repaired first, which takes the source's turn. */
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

    /** Notes that a source's file has gone. The archive is now its only copy, so it is checked. */
    void markGone(Checkpoint known) throws IOException {
        Checkpoint repaired = logs instanceof Archive ? repair(known) : known;
        if (repaired.position().equals(known.position())) {
            catchUp(repaired, Source::gone);
        } else {
            Repair.apply(known, repaired, index);
            leaveUnfinished();
        }
    }

    /** A turn that reads no transcript: it notes what is known of the source, and indexes what the archive holds. */
    void catchUp(Checkpoint known, UnaryOperator<Source> change) throws IOException {
        try (SourceLog log = open(known)) {
            if (log != null) {
                log.note(change.apply(log.source()));
                index(known, log, stateOf(known), false);
            }
        }
    }
}
