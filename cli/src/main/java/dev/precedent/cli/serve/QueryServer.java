package dev.precedent.cli.serve;

import dev.precedent.cli.command.Host;
import dev.precedent.cli.command.Invocation;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.warm.Resident;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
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
    private final Resident resident;
    private final Invocation own;
    private final ServerSocket listener;
    private final Address address;
    private final ThreadFactory threads =
            Thread.ofPlatform().daemon().name("precedent-query").factory();
    private final ExecutorService workers =
            new ThreadPoolExecutor(0, MOST_CONNECTIONS, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), threads);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(threads);

    private boolean published;

    private QueryServer(Store store, Resident resident, Invocation own, String build) throws IOException {
        this.store = store;
        this.resident = resident;
        this.own = own;
        listener = new ServerSocket(0, MOST_CONNECTIONS, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        address = Address.random(build, listener.getLocalPort());
    }

    /** @param build the launcher's name for the code that this process runs */
    public static Host.Service start(Store store, Resident resident, Invocation own, String build) {
        try {
            QueryServer server = new QueryServer(store, resident, own, build);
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
                try {
                    workers.execute(new Exchange(socket, address, resident, own, timer));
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
    public void tend() {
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
