package dev.precedent.indexer.ingest.sync;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.FormatDetector;
import dev.precedent.indexer.ingest.discover.Listing;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.archive.SourceLog;
import dev.precedent.indexer.store.index.Index;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.store.AlreadyClosedException;

/** Runs rounds until the index has caught up with the disk, or time runs out. */
final class SyncRun {
    private final Index index;
    private final SourceLog.Opener logs;
    private final ExclusionPolicy policy;
    private final SyncOptions options;
    private final Clock clock;
    private final Progress progress;
    private final SyncCounters totals = new SyncCounters();

    SyncRun(
            Index index,
            SourceLog.Opener logs,
            ExclusionPolicy policy,
            SyncOptions options,
            Clock clock,
            Progress progress) {
        this.index = index;
        this.logs = logs;
        this.policy = policy;
        this.options = options;
        this.clock = clock;
        this.progress = progress;
    }

    /** @param beforeWork run once, before anything is changed */
    SyncResult run(Workspace workspace, Workers.Task beforeWork) throws IOException {
        try {
            for (boolean first = true; ; first = false) {
                Listing listing = workspace.scan(false);
                SyncPlan plan = plan(listing);
                if (first && !plan.isEmpty()) {
                    beforeWork.run();
                }
                SyncPlan transcripts = plan.skipping(promptLogs(plan).stream()
                        .map(file -> file.mark().path())
                        .collect(toSet()));
                boolean finished = (transcripts.isEmpty() || play(index.catalog(), transcripts))
                        && (plan.isEmpty() || readPromptLogs(plan))
                        && (transcripts.isEmpty() || !admitsMore(plan));
                if (finished || options.deadline().passed()) {
                    return new SyncResult(
                            totals.filesRead.size(),
                            totals.bytesRead.sum(),
                            totals.entriesAdded.sum(),
                            finished,
                            listing,
                            totals.failures);
                }
            }
        } finally {
            progress.finished();
        }
    }

    private SyncPlan plan(Listing listing) {
        return SyncPlan.of(
                        listing,
                        index.catalog(),
                        policy,
                        clock.instant(),
                        file -> options.verify()
                                && !totals.verified.contains(file.mark().path()))
                .skipping(options.skipped())
                .skipping(totals.failures.keySet());
    }

    /** Whether the transcripts just read have shown whose some side files are, which the plan had to leave out. */
    private boolean admitsMore(SyncPlan done) {
        if (!policy.excludesAny() && policy.tombstones().lines().isEmpty()) {
            return false;
        }
        Set<DiscoveredFile> tried = new HashSet<>(done.changed());
        return plan(done.listing()).changed().stream()
                .anyMatch(file -> file.name() != null && file.name().side() && !tried.contains(file));
    }

    private static List<DiscoveredFile> promptLogs(SyncPlan plan) {
        return plan.changed().stream()
                .filter(file -> file.name() != null && file.name().isPromptLog())
                .toList();
    }

    /** Tells whether it left nothing to do. */
    private boolean readPromptLogs(SyncPlan plan) throws IOException {
        List<DiscoveredFile> files = promptLogs(plan);
        List<Checkpoint> toCheck = PromptLogReader.toCheck(index.catalog(), totals.grownSessions);
        if (files.isEmpty() && toCheck.isEmpty()) {
            return true;
        }
        CommitBatch round =
                new CommitBatch(index, logs, index.catalog(), plan, policy, options, totals, clock.instant());
        try (PromptLogReader turn = new PromptLogReader(round)) {
            turn.take(files, toCheck);
        }
        files.forEach(file -> totals.verified.add(file.mark().path()));
        index.commit();
        return !round.isUnfinished();
    }

    /** Indexes what the archive holds, and looks at nothing else. */
    void replay() throws IOException {

        try {
            for (boolean done = false; !done; ) {
                Catalog catalog = index.catalog();
                List<Checkpoint> behind = catalog.checkpoints().stream()
                        .filter(Checkpoint::isBehind)
                        .toList();
                done = behind.isEmpty()
                        || play(catalog, new SyncPlan(Listing.empty(), List.of(), behind, List.of(), List.of()));
            }
        } finally {
            progress.finished();
        }
    }

    /** Plays one round, and tells whether it left nothing to do. */
    private boolean play(Catalog catalog, SyncPlan plan) throws IOException {
        CommitBatch round = new CommitBatch(index, logs, catalog, plan, policy, options, totals, clock.instant());
        long total = totals.bytesIndexed.sum() + unread(round);
        index.expect(unread(round));
        Set<String> changedPaths =
                plan.changed().stream().map(file -> file.mark().path()).collect(toSet());
        List<Workers.Task> turns = new ArrayList<>();
        for (DiscoveredFile file : plan.changed()) {
            turns.add(() -> read(round, file, total));
        }
        List<Workers.Task> afterFiles = new ArrayList<>();
        for (Checkpoint source : plan.behind()) {
            // A file's own turn also indexes what its source is behind by, so it has the first claim.
            (changedPaths.contains(source.source().path()) ? afterFiles : turns)
                    .add(() -> catchUp(round, source, total));
        }
        // Only now is it known which of the files that have gone were merely moved.
        for (Checkpoint source : plan.vanished()) {
            afterFiles.add(() -> markGone(round, source));
        }
        Deadline deadline = Deadline.after(options.round()).or(options.deadline());
        try {
            boolean all = Workers.run(turns, deadline, index::helpFlush) && Workers.run(afterFiles, deadline, () -> {});
            for (FileStamp mark : all ? plan.staleMarks() : List.<FileStamp>of()) {
                index.removeMark(mark.path());
            }
            index.commit();
            return all && !round.isUnfinished();
        } catch (AlreadyClosedException e) {
            throw index.withCause(e);
        }
    }

    private void read(CommitBatch round, DiscoveredFile file, long total) throws IOException {
        String path = file.mark().path();
        try {
            SourceName name = file.name() != null ? file.name() : FormatDetector.of(file.path());
            if (name == null || policy.tombstones().covers(name)) {
                index.put(file.mark().passedOver(policy.version()));
            } else if (name.layout() == SourceName.Format.SNAPSHOT) {
                new DocumentReader(round, file, name).take();
            } else {
                new AppendReader(round, file, name).take();
            }
        } catch (UnreadableException e) {
            round.failed(file, e);
        }
        totals.verified.add(path);
        progress.advanced(totals.bytesIndexed.sum(), total);
    }

    private void catchUp(CommitBatch round, Checkpoint source, long total) throws IOException {
        if (round.claim(source.key())) {
            boolean waitedEnough = !source.isBehind();
            skippingUnreadable(() -> round.catchUp(
                    source,
                    known -> waitedEnough ? known.settledAt(source.extent().length()) : known));
            progress.advanced(totals.bytesIndexed.sum(), total);
        }
    }

    private static void markGone(CommitBatch round, Checkpoint source) throws IOException {
        if (round.claim(source.key())) {
            skippingUnreadable(() -> round.markGone(source));
        }
    }

    /** Bytes that the index is behind by stay a pending gap while their archive file cannot be opened. */
    private static void skippingUnreadable(Workers.Task task) throws IOException {
        try {
            task.run();
        } catch (UnreadableException outOfReach) {
            return;
        }
    }

    private static long unread(CommitBatch round) {
        long bytes = 0;
        for (DiscoveredFile file : round.plan.changed()) {
            Checkpoint known = round.sources.at(file.mark().path());
            bytes += Math.max(
                    0, file.mark().size() - (known == null ? 0 : known.extent().length()));
        }
        for (Checkpoint source : round.plan.behind()) {
            bytes += source.extent().length() - source.position().scanned();
        }
        return bytes;
    }
}
