package dev.precedent.cli.server;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.process.Launcher;
import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.store.ServerLock;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The life of a server: it takes the store's server lock, then watches and answers until it has a reason to end. */
public final class Server {
    static final Duration IDLE_LIMIT = Duration.ofMinutes(30);

    /** After this long without a query or a sync, the server gives back memory. */
    private static final Duration RELEASE_DELAY = Duration.ofSeconds(15);

    /** How long a background server tries for a lock that no server is known to hold. */
    private static final Duration LOCK_WAIT = Duration.ofSeconds(2);

    private static final Duration LOCK_POLL = Duration.ofMillis(100);

    private final List<Operation<?>> operations;
    private final Context context;
    private final Settings settings;
    private final Store store;
    private final ServerLock.Holder self;
    private final WatchLog log;
    private volatile boolean ending;
    private volatile boolean catchingUp;
    private volatile @Nullable HttpEndpoint serving;

    /** A background server ends when it is idle, and gives way to a foreground one or a newer build. */
    public Server(List<Operation<?>> operations, Context context, boolean background) {
        this(operations, context, background, background);
    }

    /** A foreground server that reports only failures. */
    public static Server quiet(List<Operation<?>> operations, Context context) {
        return new Server(operations, context, false, true);
    }

    private Server(List<Operation<?>> operations, Context context, boolean background, boolean quiet) {
        this.operations = operations;
        this.context = context;
        settings = context.settings();
        store = new Store(settings.store());
        self = ServerLock.Holder.current(background, buildOf(context));
        log = new WatchLog(context.printer(), context.style(), quiet);
    }

    static String buildOf(Context context) {
        return context.invocation().host().launcher().map(Launcher::build).orElse("0");
    }

    /** Lends the open index to a query in this process, which counts as use of the server. Empty unless it is serving. */
    public Optional<SharedCache> cacheForQuery() {
        return Optional.ofNullable(serving).map(HttpEndpoint::use);
    }

    /** Whether it is still reading what was written before it started. */
    public boolean isCatchingUp() {
        return catchingUp;
    }

    public SyncTotals run() {
        context.invocation().host().onSignal(() -> ending = true);
        try {
            // Only a foreground server makes the store again after it was deleted.
            while (!ending && (!self.background() || Files.isDirectory(store.folder()))) {
                Engine.open(settings).createStore(() -> ending);
                try (ServerLock lock = acquire()) {
                    if (lock != null) {
                        serve(lock);
                    }
                    ending |= lock == null || self.background() || lock.wasAskedToStop();
                }
            }
        } catch (IOException e) {
            throw ServerStopper.failure(store, e);
        } finally {
            finishStarting();
        }
        return log.totals();
    }

    private @Nullable ServerLock acquire() throws IOException {
        Deadline giveUp = self.background() ? Deadline.after(LOCK_WAIT) : Deadline.never();
        for (boolean told = false; !ending; LockSupport.parkNanos(LOCK_POLL.toNanos())) {
            ServerLock lock = ServerLock.tryAcquire(store, self);
            ServerLock.Holder other = lock == null ? ServerLock.holder(store) : null;
            if (other == null) {
                if (lock != null || giveUp.passed()) {
                    return lock;
                }
            } else if (other.background() && (!self.background() || self.build().compareTo(other.build()) > 0)) {
                ServerStopper.end(store, other);
            } else if (self.background()) {
                break;
            } else if (!told) {
                log.report("another server (pid %d) has this store; waiting to take over when it ends"
                        .formatted(other.pid()));
                told = true;
            }
        }
        return null;
    }

    private void serve(ServerLock lock) throws IOException {
        try (SharedCache cache = new SharedCache(store);
                HttpEndpoint endpoint = new HttpEndpoint(operations, context, cache, self.build());
                TeamTask team = new TeamTask(settings, cache, log)) {
            boolean listening = endpoint.listen();
            finishStarting();
            if (!listening && self.background()) {
                return;
            }
            log.started();
            catchingUp = true;
            serving = endpoint;
            Clock clock = context.invocation().clock();
            IdleTask memory = new IdleTask(RELEASE_DELAY, clock, () -> {
                // Closing the reader unmaps the index pages that queries have touched.
                cache.readers().close();
                endpoint.warmCaches();
                System.gc();
            });
            Engine.open(settings, cache).watch(() -> ending || lock.isRevoked(), log.and(() -> {
                catchingUp = false;
                endpoint.maintain();
                team.poll();
                memory.poll(List.of(endpoint.lastAnswer(), log.totals()));
                if (self.background()
                        && (!clock.instant().isBefore(endpoint.lastAnswer().plus(IDLE_LIMIT))
                                || endpoint.blocksOthers()
                                || !ServerStarter.isEnabled(settings))) {
                    ending = true;
                }
            }));
        } finally {
            serving = null;
            catchingUp = false;
        }
    }

    private void finishStarting() {
        if (self.background()) {
            StartMarker.clear(store);
        }
    }
}
