package dev.precedent.indexer.ingest.watch;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.ingest.cache.IncrementalScanner;
import dev.precedent.indexer.ingest.sync.StoreWriter;
import dev.precedent.indexer.ingest.sync.SyncOptions;
import dev.precedent.indexer.ingest.sync.SyncPlan;
import dev.precedent.indexer.ingest.sync.SyncResult;
import dev.precedent.indexer.ingest.sync.Workspace;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.store.index.IndexSnapshot;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** The loop behind {@code watch}. */
public final class Watcher {
    private static final Duration TICK = Duration.ofMillis(400);
    private static final Duration SOONEST_SCAN = Duration.ofSeconds(2);
    private static final Duration LATEST_SCAN = Duration.ofSeconds(60);
    /** An idle watcher waits this many times as long as a scan took. The margin covers the JIT compiling that a scan causes. */
    private static final int WAIT_PER_SCAN_TIME = 1500;
    /** A backlog is synced in runs of this length, so that other writers and new appends are not held up. */
    private static final Duration RUN_LENGTH = Duration.ofSeconds(2);

    private static final Duration BETWEEN_RUNS = Duration.ofMillis(30);
    private static final String STORE = "";
    private static final String CONFIGURATION = "configuration";

    private final Store store;

    /** Reads the configuration anew, so that an exclusion holds from the next sync on. */
    private final Supplier<Workspace> workspaces;

    private final Deadline stop;
    private final WatchListener listener;
    private final Function<Throwable, PrecedentException> explain;
    private final IncrementalScanner scanner;
    private final Backoff backoff = new Backoff();
    private Deadline nextScan = () -> true;
    private boolean indexDamaged;

    public Watcher(
            Store store,
            Supplier<Workspace> workspaces,
            IncrementalScanner scanner,
            Deadline stop,
            WatchListener listener,
            Function<Throwable, PrecedentException> explain) {
        this.store = store;
        this.workspaces = workspaces;
        this.scanner = scanner;
        this.stop = stop;
        this.listener = listener;
        this.explain = explain;
    }

    public void run() throws IOException {
        Clock clock = workspaces.get().clock();
        try {
            for (boolean due = true; !stop.passed(); ) {
                boolean busy = due && step(clock.instant());
                if (due) {
                    Thread.sleep(BETWEEN_RUNS);
                }
                if (!busy) {
                    listener.idle();
                }
                due = scanner.awaitChange(busy ? Duration.ZERO : TICK) || busy || nextScan.passed();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Scans, syncs if that finds anything, and returns whether to look again at once. */
    private boolean step(Instant now) throws IOException {
        Set<String> waiting = backoff.waiting(now);
        boolean thorough = nextScan.passed();
        Deadline planned = nextScan;
        nextScan = Deadline.after(SOONEST_SCAN);
        if (waiting.contains(STORE)) {
            return false;
        }
        Workspace workspace;
        try {
            workspace = workspaces.get();
        } catch (PrecedentException mistake) {
            // Going on with the old settings could archive what the new ones exclude.
            if (backoff.failed(CONFIGURATION, now)) {
                listener.failed("Not syncing until this is fixed: " + mistake.getMessage());
            }
            return false;
        }
        try (IndexSnapshot stored = workspace.snapshot()) {
            long start = System.nanoTime();
            SyncPlan plan = workspace.plan(workspace.scan(thorough), stored.catalog());
            Duration wait = Duration.ofNanos(Math.clamp(
                    (System.nanoTime() - start) * WAIT_PER_SCAN_TIME, SOONEST_SCAN.toNanos(), LATEST_SCAN.toNanos()));

            Set<String> changed =
                    plan.changed().stream().map(file -> file.stamp().path()).collect(toSet());
            boolean idle = plan.skipping(waiting).isEmpty()
                    && !stored.needsRebuild()
                    && !indexDamaged
                    && !workspace.needsRecovery();
            boolean more = !idle && sync(workspace, waiting);
            backoff.keepOnly(changed::contains);
            nextScan = thorough ? Deadline.after(wait) : planned;
            return more;
        } catch (PrecedentException e) {
            throw e;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            store.requireCompatible();
            indexDamaged = isIndexDamaged();
            if (backoff.failed(STORE, now) && !indexDamaged) {
                listener.failed(String.valueOf(explain.apply(e).getMessage()));
            }
            return false;
        }
    }

    /** The cause of a failed sync may make this check fail too, which says nothing about the index. */
    private boolean isIndexDamaged() {
        try {
            return IndexSnapshot.isDamaged(store);
        } catch (IOException temporary) {
            return false;
        }
    }

    private boolean sync(Workspace workspace, Set<String> skipped) throws IOException {
        try (StoreLock lock = StoreLock.acquire(store, StoreLock.Purpose.WRITE, stop, workspace.progress()::notice)) {
            if (lock == null) {
                return false;
            }
            try (StoreWriter writer = StoreWriter.open(workspace, indexDamaged)) {
                indexDamaged = false;
                SyncResult result = writer.sync(
                        SyncOptions.timeLimited(Deadline.after(RUN_LENGTH).or(stop), RUN_LENGTH, skipped), stop);
                for (Gap failure : result.failures().values()) {
                    if (backoff.failed(failure.file(), workspace.clock().instant())) {
                        listener.failed("Cannot read %s: %s.".formatted(failure.file(), failure.detail()));
                    }
                }
                if (result.bytesRead() > 0 || result.entriesAdded() > 0) {
                    listener.synced(result.filesRead(), result.bytesRead(), result.entriesAdded());
                }
                // Opened here, so that no query has to.
                workspace.snapshot().close();
                return !result.finished();
            }
        }
    }
}
