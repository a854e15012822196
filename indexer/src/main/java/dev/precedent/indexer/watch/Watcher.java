package dev.precedent.indexer.watch;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.discover.Listing;
import dev.precedent.indexer.index.Snapshot;
import dev.precedent.indexer.store.Presence;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.sync.PassOptions;
import dev.precedent.indexer.sync.PassResult;
import dev.precedent.indexer.sync.Plan;
import dev.precedent.indexer.sync.StoreWriter;
import dev.precedent.indexer.sync.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.Function;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** The loop behind {@code watch}. */
public final class Watcher {
    private static final Duration TICK = Duration.ofMillis(400);
    private static final Duration SOONEST_SCAN = Duration.ofSeconds(2);
    private static final Duration LATEST_SCAN = Duration.ofSeconds(60);
    /** An idle watcher rests this many times as long as its scan took, which leaves out the compiling it sets off. */
    private static final int REST_PER_WORK = 1500;
    /** A backlog is worked off in passes of this length, so that other writers and new appends get their turn. */
    private static final Duration PASS = Duration.ofSeconds(2);

    private static final Duration BETWEEN_PASSES = Duration.ofMillis(30);
    private static final String STORE = "";

    private final Workspace workspace;
    private final Deadline stop;
    private final WatchListener listener;
    private final Function<Exception, PrecedentException> explain;
    private final Backoff backoff = new Backoff();
    private @Nullable Snapshot snapshot;
    private Deadline nextScan = Deadline.NONE;
    private boolean distrustIndex;

    public Watcher(
            Workspace workspace,
            Deadline stop,
            WatchListener listener,
            Function<Exception, PrecedentException> explain) {
        this.workspace = workspace;
        this.stop = stop;
        this.listener = listener;
        this.explain = explain;
    }

    public void run() throws IOException {
        try (StoreLock lock =
                StoreLock.acquire(workspace.store(), StoreLock.Purpose.WRITE, stop, workspace.progress()::notice)) {
            if (lock == null) {
                return;
            }
            workspace.store().create();
        }
        try (Presence presence = Presence.announce(workspace.store());
                Alarms alarms = new Alarms(workspace.home().folder().getFileSystem())) {
            listener.started();
            for (boolean due = true; !stop.passed(); ) {
                boolean busy = due && step(alarms);
                if (due) {
                    Thread.sleep(BETWEEN_PASSES);
                }
                due = alarms.await(busy ? Duration.ZERO : TICK) || busy || nextScan.passed();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            IOUtils.close(snapshot);
        }
    }

    /** Scans, syncs if that finds anything, and tells whether to look again at once. */
    private boolean step(Alarms alarms) throws IOException {
        Instant now = workspace.clock().instant();
        Set<String> waiting = backoff.waiting(now);
        nextScan = Deadline.after(SOONEST_SCAN);
        if (waiting.contains(STORE)) {
            return false;
        }
        try {
            Snapshot stored = currentSnapshot();
            long start = System.nanoTime();
            Listing listing = workspace.discovery().scan();
            Plan plan = workspace.plan(listing, stored.catalog());
            boolean newFolders = alarms.cover(listing, now);
            Duration rest = Duration.ofNanos(Math.clamp(
                    (System.nanoTime() - start) * REST_PER_WORK, SOONEST_SCAN.toNanos(), LATEST_SCAN.toNanos()));
            Set<String> changed =
                    plan.changed().stream().map(file -> file.mark().path()).collect(toSet());
            boolean idle =
                    plan.skipping(waiting).isEmpty() && !stored.lost() && !distrustIndex && !workspace.needsRecovery();
            boolean more = !idle && sync(waiting);
            backoff.keepOnly(changed::contains);
            nextScan = Deadline.after(rest);
            return more || newFolders;
        } catch (PrecedentException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            workspace.store().requireCompatible();
            distrustIndex = Snapshot.isDamaged(workspace.store());
            if (backoff.failed(STORE, now) && !distrustIndex) {
                listener.troubled(String.valueOf(explain.apply(e).getMessage()));
            }
            return false;
        }
    }

    private boolean sync(Set<String> skipped) throws IOException {
        try (StoreLock lock =
                StoreLock.acquire(workspace.store(), StoreLock.Purpose.WRITE, stop, workspace.progress()::notice)) {
            if (lock == null) {
                return false;
            }
            try (StoreWriter writer = StoreWriter.open(workspace, distrustIndex)) {
                distrustIndex = false;
                PassResult result =
                        writer.sync(PassOptions.brisk(Deadline.after(PASS).or(stop), PASS, skipped), stop);
                for (Gap failure : result.failures().values()) {
                    if (backoff.failed(failure.file(), workspace.clock().instant())) {
                        listener.troubled("Cannot read %s: %s.".formatted(failure.file(), failure.detail()));
                    }
                }
                if (result.bytesRead() > 0 || result.entriesAdded() > 0) {
                    listener.synced(result.filesRead(), result.bytesRead(), result.entriesAdded());
                }
                return !result.finished();
            }
        }
    }

    private Snapshot currentSnapshot() throws IOException {
        if (snapshot == null || !snapshot.isCurrent()) {
            IOUtils.close(snapshot);
            snapshot = null;
            snapshot = Snapshot.open(workspace.store());
        }
        return snapshot;
    }
}
