package dev.precedent.cli.server;

import dev.precedent.cli.command.Host;
import dev.precedent.cli.command.Invocation;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Listens for the launcher. If it cannot, the watcher goes on without it, and each query starts a JVM. */
public final class QueryServer implements Host.Service {
    /** Connections past this are closed, and their launchers answer for themselves. */
    private static final int MOST_CONNECTIONS = 32;

    private final Store store;
    private final SharedCache sharedCache;
    private final Invocation own;
    private final ServerSocket listener;
    private final Address address;
    private final ThreadFactory threads =
            Thread.ofPlatform().daemon().name("precedent-query").factory();
    private final ExecutorService workers =
            new ThreadPoolExecutor(0, MOST_CONNECTIONS, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), threads);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(threads);

    private final JitWarmup rehearsal;
    private boolean published;
    private boolean rehearsed;

    private QueryServer(SharedCache sharedCache, Invocation own, List<String> place, String build) throws IOException {
        store = sharedCache.store();
        rehearsal = new JitWarmup(sharedCache, own, place);
        this.sharedCache = sharedCache;
        this.own = own;
        listener = new ServerSocket(0, MOST_CONNECTIONS, InetAddress.getLoopbackAddress());
        address = Address.random(build, listener.getLocalPort());
    }

    /** Starts listening. The build is the launcher's name for the code that this process runs. */
    public static Host.Service start(SharedCache sharedCache, Invocation own, List<String> place, String build) {
        try {
            QueryServer server = new QueryServer(sharedCache, own, place, build);
            server.threads.newThread(server::accept).start();
            return server;
        } catch (IOException noLoopback) {
            return new Host.Service() {};
        }
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                Socket socket = listener.accept();
                rehearsal.stop();
                try {
                    workers.execute(new Exchange(socket, address, sharedCache, own, timer));
                } catch (RejectedExecutionException busy) {
                    socket.close();
                }
            } catch (IOException closedOrOutOfDescriptors) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
            }
        }
    }

    /** A launcher removes the address of a watcher that does not answer, and another watcher removes its own. */
    @Override
    public void tend(boolean resting) {
        if (resting && !rehearsed) {
            rehearsed = true;
            threads.newThread(rehearsal).start();
        }
        try {
            if (!published || !Files.exists(store.watchAddress())) {
                address.publish(store);
                published = true;
            }
        } catch (IOException unwritable) {
            return;
        }
    }

    /** Queries that are running are not interrupted, which would close the index under them. */
    @Override
    public void close() {
        rehearsal.stop();
        try (listener) {
            address.withdraw(store);
        } catch (IOException alreadyGone) {
            return;
        } finally {
            workers.shutdown();
            timer.shutdown();
        }
    }
}
