package dev.precedent.cli.server;

import dev.precedent.cli.render.Amounts;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.Team;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.Withdrawals;
import dev.precedent.indexer.store.index.IndexSnapshot;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Publishes to the team's cluster while a server runs, on a thread of its own. It does nothing in a store that has never used a cluster. */
final class TeamTask implements Closeable {
    /** The least time between two runs. */
    private static final Duration PAUSE = Duration.ofSeconds(5);

    private static final Duration MAX_PAUSE = Duration.ofMinutes(5);

    private final Settings settings;
    private final SharedCache cache;
    private final WatchLog log;
    private @Nullable Thread thread;
    private Deadline due = () -> true;
    private int failures;

    /** The index's commit at the last run that succeeded. */
    private String commit = "";

    /** What decided, at that run, which sessions are shared. */
    private List<Object> rules = List.of();

    private volatile boolean closed;

    TeamTask(Settings settings, SharedCache cache, WatchLog log) {
        this.settings = settings;
        this.cache = cache;
        this.log = log;
    }

    /** Called while the store is up to date. */
    void poll() {
        if ((thread == null || !thread.isAlive()) && due.passed()) {
            due = Deadline.after(PAUSE);
            if (Files.isDirectory(cache.store().team())) {
                thread = Thread.ofPlatform().daemon().name("precedent-publish").start(this::publishChanges);
            }
        }
    }

    private void publishChanges() {
        Store store = cache.store();
        try {
            String newCommit = IndexSnapshot.lastCommit(store);
            List<Object> newRules =
                    List.of(Disk.read(settings.configuration()), Withdrawals.of(store), Tombstones.of(store));
            boolean compare = failures > 0 || !newRules.equals(rules);
            if (compare || !newCommit.equals(commit)) {
                Engine engine = Engine.open(settings, cache);
                if (engine.hasTeam()) {
                    report(engine.team().keepUp(compare, () -> closed));
                }
            }
            commit = newCommit;
            rules = newRules;
            failures = 0;
            due = Deadline.after(PAUSE);
        } catch (IOException | PrecedentException e) {
            if (failures == 0 && !closed) {
                log.failed(String.valueOf(e.getMessage()));
            }
            due = Deadline.after(
                    Duration.ofMillis(Math.min(MAX_PAUSE.toMillis(), PAUSE.toMillis() << Math.min(failures++, 10))));
        }
    }

    private void report(Team.Changes changes) {
        if (!changes.equals(Team.Changes.NONE)) {
            log.report("team: published %s, removed %s"
                    .formatted(
                            Amounts.count(changes.entriesPublished(), "entry"),
                            Amounts.count(changes.sessionsRemoved(), "session")));
        }
    }

    @Override
    public void close() {
        closed = true;
        try {
            if (thread != null) {
                thread.join(PAUSE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
