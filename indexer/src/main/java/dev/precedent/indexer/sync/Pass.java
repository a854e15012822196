package dev.precedent.indexer.sync;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.history.Catalog;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.FileMark;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.archive.SourceLog;
import dev.precedent.indexer.discover.Found;
import dev.precedent.indexer.discover.Listing;
import dev.precedent.indexer.discover.Recognition;
import dev.precedent.indexer.index.Index;
import dev.precedent.indexer.tail.UnreadableException;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.store.AlreadyClosedException;

/** Runs rounds until the index has caught up with the disk, or time runs out. */
final class Pass {
    private final Index index;
    private final SourceLog.Opener logs;
    private final Policy policy;
    private final PassOptions options;
    private final Clock clock;
    private final Progress progress;
    private final Totals totals = new Totals();

    Pass(Index index, SourceLog.Opener logs, Policy policy, PassOptions options, Clock clock, Progress progress) {
        this.index = index;
        this.logs = logs;
        this.policy = policy;
        this.options = options;
        this.clock = clock;
        this.progress = progress;
    }

    /** @param beforeWork run once, before anything is changed */
    PassResult run(Workspace workspace, Workers.Task beforeWork) throws IOException {
        try {
            for (boolean first = true; ; first = false) {
                Listing listing = workspace.scan(false);
                Plan plan = plan(listing);
                if (first && !plan.isEmpty()) {
                    beforeWork.run();
                }
                Plan transcripts = plan.skipping(promptLogs(plan).stream()
                        .map(file -> file.mark().path())
                        .collect(toSet()));
                boolean finished = (transcripts.isEmpty() || play(index.catalog(), transcripts))
                        && (plan.isEmpty() || readPromptLogs(plan))
                        && (transcripts.isEmpty() || !admitsMore(plan));
                if (finished || options.deadline().passed()) {
                    return new PassResult(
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

    private Plan plan(Listing listing) {
        return Plan.of(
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
    private boolean admitsMore(Plan done) {
        if (!policy.excludesAny() && policy.tombstones().lines().isEmpty()) {
            return false;
        }
        Set<Found> tried = new HashSet<>(done.changed());
        return plan(done.listing()).changed().stream()
                .anyMatch(file -> file.name() != null && file.name().side() && !tried.contains(file));
    }

    private static List<Found> promptLogs(Plan plan) {
        return plan.changed().stream()
                .filter(file -> file.name() != null && file.name().isPromptLog())
                .toList();
    }

    /** Tells whether it left nothing to do. */
    private boolean readPromptLogs(Plan plan) throws IOException {
        List<Found> files = promptLogs(plan);
        List<Checkpoint> toCheck = PromptLogTurn.toCheck(index.catalog(), totals.grownSessions);
        if (files.isEmpty() && toCheck.isEmpty()) {
            return true;
        }
        Round round = new Round(index, logs, index.catalog(), plan, policy, options, totals, clock.instant());
        try (PromptLogTurn turn = new PromptLogTurn(round)) {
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
                        || play(catalog, new Plan(Listing.empty(), List.of(), behind, List.of(), List.of()));
            }
        } finally {
            progress.finished();
        }
    }

    /** Plays one round, and tells whether it left nothing to do. */
    private boolean play(Catalog catalog, Plan plan) throws IOException {
        Round round = new Round(index, logs, catalog, plan, policy, options, totals, clock.instant());
        long total = totals.bytesIndexed.sum() + unread(round);
        index.expect(unread(round));
        Set<String> changedPaths =
                plan.changed().stream().map(file -> file.mark().path()).collect(toSet());
        List<Workers.Task> turns = new ArrayList<>();
        for (Found file : plan.changed()) {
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
            for (FileMark mark : all ? plan.staleMarks() : List.<FileMark>of()) {
                index.removeMark(mark.path());
            }
            index.commit();
            return all && !round.isUnfinished();
        } catch (AlreadyClosedException e) {
            throw index.withCause(e);
        }
    }

    private void read(Round round, Found file, long total) throws IOException {
        String path = file.mark().path();
        try {
            SourceName name = file.name() != null ? file.name() : Recognition.of(file.path());
            if (name == null || policy.tombstones().covers(name)) {
                index.put(file.mark().passedOver(policy.version()));
            } else if (name.layout() == SourceName.Layout.SNAPSHOT) {
                new ExtractTurn(round, file, name).take();
            } else {
                new TailTurn(round, file, name).take();
            }
        } catch (UnreadableException e) {
            round.failed(file, e);
        }
        totals.verified.add(path);
        progress.advanced(totals.bytesIndexed.sum(), total);
    }

    private void catchUp(Round round, Checkpoint source, long total) throws IOException {
        if (round.claim(source.key())) {
            boolean waitedEnough = !source.isBehind();
            skippingUnreadable(() -> round.catchUp(
                    source,
                    known -> waitedEnough ? known.settledAt(source.extent().length()) : known));
            progress.advanced(totals.bytesIndexed.sum(), total);
        }
    }

    private static void markGone(Round round, Checkpoint source) throws IOException {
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

    private static long unread(Round round) {
        long bytes = 0;
        for (Found file : round.plan.changed()) {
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
