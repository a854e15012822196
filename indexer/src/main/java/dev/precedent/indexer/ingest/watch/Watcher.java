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

/** Scans for changes and syncs them, until it is stopped. */
public final class Watcher {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(400);
    private static final Duration MIN_SCAN_INTERVAL = Duration.ofSeconds(2);
    private static final Duration MAX_SCAN_INTERVAL = Duration.ofSeconds(60);
    /** The scan interval as a multiple of a scan's duration. It allows for the JIT compilation that a scan causes. */
    private static final int SCAN_INTERVAL_FACTOR = 1500;
    /** Splits a backlog into short runs, so that other writers and new appends are not delayed. */
    private static final Duration MAX_RUN_TIME = Duration.ofSeconds(2);

    private static final Duration PAUSE_BETWEEN_RUNS = Duration.ofMillis(30);
    // Backoff keys besides the paths of files.
    private static final String STORE = "";
    private static final String CONFIGURATION = "configuration";

    private final Store store;

    /** Rereads the configuration, so that a new exclusion applies to the next sync. */
    private final Supplier<Workspace> workspaces;

    private final Deadline stop;
    private final WatchListener listener;
    private final Function<Throwable, PrecedentException> errorTranslator;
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
            Function<Throwable, PrecedentException> errorTranslator) {
        this.store = store;
        this.workspaces = workspaces;
        this.scanner = scanner;
        this.stop = stop;
        this.listener = listener;
        this.errorTranslator = errorTranslator;
    }

    public void run() throws IOException {
        Clock clock = workspaces.get().clock();
        try {
            for (boolean due = true; !stop.passed(); ) {
                boolean busy = due && scanAndSync(clock.instant());
                if (due) {
                    Thread.sleep(PAUSE_BETWEEN_RUNS);
                }
                if (!busy) {
                    listener.idle();
                }
                due = scanner.awaitChange(busy ? Duration.ZERO : POLL_INTERVAL) || busy || nextScan.passed();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns whether work remains, so that the next run should start at once. */
    private boolean scanAndSync(Instant now) throws IOException {
        Set<String> waiting = backoff.waiting(now);
        boolean thorough = nextScan.passed();
        Deadline scheduledScan = nextScan;
        nextScan = Deadline.after(MIN_SCAN_INTERVAL);
        if (waiting.contains(STORE)) {
            return false;
        }
        Workspace workspace;
        try {
            workspace = workspaces.get();
        } catch (PrecedentException e) {
            // The old settings could archive what the new ones exclude.
            if (backoff.recordFailure(CONFIGURATION, now)) {
                listener.failed("Not syncing until this is fixed: " + e.getMessage());
            }
            return false;
        }
        try (IndexSnapshot stored = workspace.snapshot()) {
            long start = System.nanoTime();
            SyncPlan plan = workspace.plan(workspace.scan(thorough), stored.catalog());
            Duration interval = Duration.ofNanos(Math.clamp(
                    (System.nanoTime() - start) * SCAN_INTERVAL_FACTOR,
                    MIN_SCAN_INTERVAL.toNanos(),
                    MAX_SCAN_INTERVAL.toNanos()));

            Set<String> changed =
                    plan.changed().stream().map(file -> file.stamp().path()).collect(toSet());
            boolean idle = plan.skipping(waiting).isEmpty()
                    && !stored.needsRebuild()
                    && !indexDamaged
                    && !workspace.needsRecovery()
                    && !store.has(Store.Marker.UPGRADING);
            boolean more = !idle && sync(workspace, waiting);
            backoff.retainOnly(changed::contains);
            nextScan = thorough ? Deadline.after(interval) : scheduledScan;
            return more;
        } catch (PrecedentException e) {
            throw e;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            store.requireCompatible();
            indexDamaged = isIndexDamaged();
            if (backoff.recordFailure(STORE, now) && !indexDamaged) {
                listener.failed(String.valueOf(errorTranslator.apply(e).getMessage()));
            }
            return false;
        }
    }

    /** Whatever failed the sync may fail this check too, which is no evidence of damage. */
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
                        SyncOptions.timeLimited(Deadline.after(MAX_RUN_TIME).or(stop), MAX_RUN_TIME, skipped), stop);
                for (Gap failure : result.failures().values()) {
                    if (backoff.recordFailure(failure.file(), workspace.clock().instant())) {
                        listener.failed("Cannot read %s: %s.".formatted(failure.file(), failure.detail()));
                    }
                }
                if (result.bytesRead() > 0 || result.entriesAdded() > 0) {
                    listener.synced(result.filesRead(), result.bytesRead(), result.entriesAdded());
                }
                // Opens the new reader now, so that no query has to.
                workspace.snapshot().close();
                if (result.finished()) {
                    writer.finishUpgrade(stop);
                }
                return !result.finished();
            }
        }
    }
}
