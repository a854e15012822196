package dev.precedent.indexer.ingest.sync;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.FormatDetector;
import dev.precedent.indexer.ingest.discover.Listing;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.KnownProjects;
import dev.precedent.indexer.store.archive.SourceLog;
import dev.precedent.indexer.store.index.Index;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.store.AlreadyClosedException;

/** Runs batches (scan, read, commit) until the index is up to date or the deadline passes. */
final class SyncRun {
    /** Later batches run this many times as long as the first, since each commit adds segments for every query to search. */
    private static final int LATER_BATCHES = 5;

    private final Index index;
    private final SourceLog.Opener logs;
    private final ExclusionPolicy policy;
    private final SyncOptions options;
    private final Clock clock;
    private final Progress progress;
    private final SyncCounters counters = new SyncCounters();
    private int batches;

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
                SyncPlan plan =
                        options.verify() ? plan(listing) : withoutSkipped(workspace.plan(listing, index.catalog()));
                if (first && !plan.isEmpty()) {
                    beforeWork.run();
                }
                SyncPlan transcripts = plan.skipping(promptLogs(plan).stream()
                        .map(file -> file.stamp().path())
                        .collect(toSet()));
                boolean finished = (transcripts.isEmpty() || runBatch(index.catalog(), transcripts))
                        && (plan.isEmpty() || readPromptLogs(plan))
                        && (transcripts.isEmpty() || !hasNewSideFiles(plan));
                finished &= !hasNewProjectFiles(workspace, listing);
                if (finished || options.deadline().passed()) {
                    return new SyncResult(
                            counters.filesRead.size(),
                            counters.bytesRead.sum(),
                            counters.entriesAdded.sum(),
                            finished,
                            listing,
                            counters.failures);
                }
            }
        } finally {
            progress.finished();
        }
    }

    private SyncPlan plan(Listing listing) {
        return withoutSkipped(SyncPlan.of(
                listing,
                index.catalog(),
                policy,
                clock.instant(),
                file -> options.verify()
                        && !counters.verified.contains(file.stamp().path())));
    }

    private SyncPlan withoutSkipped(SyncPlan plan) {
        return plan.skipping(options.skipped()).skipping(counters.failures.keySet());
    }

    /** Whether the transcripts just read have named projects in which agents keep files. */
    private boolean hasNewProjectFiles(Workspace workspace, Listing listing) throws IOException {

        return logs.writesStore()
                && KnownProjects.update(workspace.store(), index.catalog())
                && !workspace.discovery().roots().stream()
                        .map(Discovery.Place::path)
                        .allMatch(listing.roots()::contains);
    }

    /** Whether the transcripts just read have made side files eligible that the plan left out. */
    private boolean hasNewSideFiles(SyncPlan done) {
        if (!policy.restricts()) {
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

    /** Returns whether no work remains. */
    private boolean readPromptLogs(SyncPlan plan) throws IOException {
        List<DiscoveredFile> files = promptLogs(plan);
        List<Checkpoint> toCheck = PromptLogReader.toCheck(index.catalog(), counters.grownSessions);
        if (files.isEmpty() && toCheck.isEmpty()) {
            return true;
        }
        CommitBatch batch =
                new CommitBatch(index, logs, index.catalog(), plan, policy, options, counters, clock.instant());
        try (PromptLogReader reader = new PromptLogReader(batch)) {
            reader.run(files, toCheck);
        }
        files.forEach(file -> counters.verified.add(file.stamp().path()));
        index.commit();
        return !batch.isUnfinished();
    }

    /** Indexes pending archive bytes, without scanning for transcripts. */
    void replay() throws IOException {

        try {
            for (boolean done = false; !done; ) {
                Catalog catalog = index.catalog();
                List<Checkpoint> behind = catalog.checkpoints().stream()
                        .filter(Checkpoint::isBehind)
                        .toList();
                done = behind.isEmpty()
                        || runBatch(catalog, new SyncPlan(Listing.empty(), List.of(), behind, List.of(), List.of()));
            }
        } finally {
            progress.finished();
        }
    }

    /** Runs and commits one batch. Returns whether no work remains. */
    private boolean runBatch(Catalog catalog, SyncPlan plan) throws IOException {
        CommitBatch batch = new CommitBatch(index, logs, catalog, plan, policy, options, counters, clock.instant());
        long total = counters.bytesIndexed.sum() + pendingBytes(batch);

        Set<String> changedPaths =
                plan.changed().stream().map(file -> file.stamp().path()).collect(toSet());
        List<Workers.Task> tasks = new ArrayList<>();
        for (DiscoveredFile file : plan.changed()) {
            tasks.add(() -> read(batch, file, total));
        }
        List<Workers.Task> afterFiles = new ArrayList<>();
        for (Checkpoint source : plan.behind()) {
            // Reading a file also indexes its source's pending bytes, so the read goes first.
            (changedPaths.contains(source.source().path()) ? afterFiles : tasks)
                    .add(() -> indexArchived(batch, source, total));
        }
        // Only after the reads is it known which vanished files were just moved.
        for (Checkpoint source : plan.vanished()) {
            afterFiles.add(() -> markGone(batch, source));
        }
        Deadline deadline = Deadline.after(options.commitInterval().multipliedBy(batches++ == 0 ? 1 : LATER_BATCHES))
                .or(options.deadline());
        try {
            boolean all = Workers.run(tasks, deadline, index::helpFlush) && Workers.run(afterFiles, deadline, () -> {});
            if (all) {
                for (FileStamp stamp : plan.staleStamps()) {
                    index.removeStamp(stamp.path());
                }
            }
            index.commit();
            return all && !batch.isUnfinished();
        } catch (AlreadyClosedException e) {
            throw index.withCause(e);
        }
    }

    private void read(CommitBatch batch, DiscoveredFile file, long total) throws IOException {
        String path = file.stamp().path();
        try {
            SourceName name = file.name() != null ? file.name() : FormatDetector.of(file.path());
            if (name == null
                    && file.stamp().size() > 0
                    && batch.sources.allAt(path).stream()
                            .anyMatch(known -> known.source().onDisk())) {
                throw new UnreadableException(new IOException("no longer of a known format"));
            }
            if (name == null || policy.tombstones().covers(name)) {
                batch.skip(file);
            } else if (name.format() == SourceName.Format.SNAPSHOT) {
                new DocumentReader(batch, file, name).run();
            } else {
                new AppendReader(batch, file, name).run();
            }
        } catch (UnreadableException e) {
            batch.failed(file, e);
        }
        counters.verified.add(path);
        progress.advanced(counters.bytesIndexed.sum(), total);
    }

    private void indexArchived(CommitBatch batch, Checkpoint source, long total) throws IOException {
        if (batch.claim(source.key())) {
            boolean waitedEnough = !source.isBehind();
            skippingUnreadable(() -> batch.indexArchived(
                    source,
                    known -> waitedEnough ? known.settledAt(source.extent().length()) : known));
            progress.advanced(counters.bytesIndexed.sum(), total);
        }
    }

    private static void markGone(CommitBatch batch, Checkpoint source) throws IOException {
        if (batch.claim(source.key())) {
            skippingUnreadable(() -> batch.markGone(source));
        }
    }

    /** Unindexed bytes remain a pending gap while their archive file cannot be opened. */
    private static void skippingUnreadable(Workers.Task task) throws IOException {
        try {
            task.run();
        } catch (UnreadableException e) {
            return;
        }
    }

    private static long pendingBytes(CommitBatch batch) {
        long bytes = 0;
        for (DiscoveredFile file : batch.plan.changed()) {
            Checkpoint known = batch.sources.at(file.stamp().path());
            bytes += Math.max(
                    0, file.stamp().size() - (known == null ? 0 : known.extent().length()));
        }
        for (Checkpoint source : batch.plan.behind()) {
            bytes += source.extent().length() - source.position().scanned();
        }
        return bytes;
    }
}
