package dev.precedent.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Host;
import dev.precedent.cli.operation.Operation;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Listens on loopback, checks each client's token, and keeps a connection alive while {@link Routes} answers it. */
final class HttpEndpoint implements Closeable {
    /** Connections past this are closed, and their clients answer for themselves. */
    private static final int MAX_REQUESTS = 32;

    private static final int MAX_BODY_BYTES = 8 << 20;

    /** A client gives up on a server that is silent for 600 ms. */
    private static final int HEARTBEAT_MILLIS = 150;

    /** This long after its last answer, the server gives way to a client with other settings. */
    private static final Duration UNUSED_AFTER = Duration.ofSeconds(10);

    private final Store store;
    private final String build;
    private final Clock clock;
    private final Routes routes;
    private final JitWarmup warmup;
    private final ExecutorService threads = new ThreadPoolExecutor(
            0,
            2 * MAX_REQUESTS,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            Thread.ofPlatform().daemon().name("precedent-query").factory());
    private @Nullable HttpServer server;
    private @Nullable Address address;
    private volatile Instant lastAnswer;
    private volatile boolean blocksOthers;

    HttpEndpoint(List<Operation<?>> operations, Context context, SharedCache cache, String build) {
        store = cache.store();
        this.build = build;
        clock = context.invocation().clock();
        routes = new Routes(operations, context.invocation(), context.settings(), cache);
        warmup = new JitWarmup(routes, context);
        lastAnswer = clock.instant();
    }

    /** Starts listening and publishes the address. False if there is no loopback interface. */
    boolean listen() throws IOException {
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), MAX_REQUESTS);
        } catch (IOException noLoopback) {
            return false;
        }
        Address own = Address.random(build, server.getAddress().getPort());
        address = own;
        server.createContext("/", exchange -> handle(exchange, own));
        server.setExecutor(threads);
        server.start();
        // The first request loads the server's classes, which can take longer than a client waits.
        try (Socket first = new Socket(server.getAddress().getAddress(), own.port())) {
            first.getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes(UTF_8));
            first.setSoTimeout(5000);
            first.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (IOException blocked) {
            return false;
        }
        own.publish(store);
        return true;
    }

    /** Called while the watcher is idle. A client removes the address of a server that does not answer, so it is put back. */
    void maintain() {
        warmup.startOnce();
        try {
            if (address != null && Files.notExists(Address.file(store))) {
                address.publish(store);
            }
        } catch (IOException unwritable) {
            return;
        }
    }

    /** Notes a query that does not come over HTTP, and returns the cache for it. */
    SharedCache use() {
        warmup.pause();
        lastAnswer = clock.instant();
        return routes.cache();
    }

    Instant lastAnswer() {
        return lastAnswer;
    }

    /** Whether a client with other settings has asked while nobody was using this server. */
    boolean blocksOthers() {
        return blocksOthers;
    }

    void warmCaches() {
        warmup.searchOnce();
    }

    private void handle(HttpExchange exchange, Address own) throws IOException {
        try (exchange) {
            String authorization =
                    requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), "");
            if (!AccessTokens.equal(authorization, "Bearer " + own.clientToken())) {
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_UNAUTHORIZED, -1);
                return;
            }
            exchange.getResponseHeaders().set(Address.SERVER_TOKEN_HEADER, own.serverToken());
            String path = exchange.getRequestURI().getPath();
            byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
            Routes.Route route = exchange.getRequestMethod().equals("POST") ? routes.find(path) : null;
            if (path.equals("/hello")) {
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_NO_CONTENT, -1);
            } else if (route == null) {
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_NOT_FOUND, -1);
            } else if (body.length > MAX_BODY_BYTES) {
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_ENTITY_TOO_LARGE, -1);
            } else {
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, 0);
                answer(route, body, exchange.getResponseBody());
            }
        }
    }

    /** Sends empty lines until the answer is ready. When one cannot be sent, the client has gone and the query is cancelled. */
    private void answer(Routes.Route route, byte[] body, OutputStream out) throws IOException {
        AtomicBoolean over = new AtomicBoolean();
        Future<byte[]> answer = threads.submit(() -> route.answer(body, over::get));
        try {
            while (!over.get()) {
                warmup.pause();
                try {
                    out.write(answer.get(HEARTBEAT_MILLIS, TimeUnit.MILLISECONDS));
                    over.set(true);
                    lastAnswer = clock.instant();
                } catch (TimeoutException stillWorking) {
                    out.write('\n');
                }
                out.flush();
            }
        } catch (ExecutionException | InterruptedException declined) {
            // An empty body tells the client to run the operation itself.
            if (declined.getCause() instanceof Host.OtherHistoryException
                    && clock.instant().isAfter(lastAnswer.plus(UNUSED_AFTER))) {
                blocksOthers = true;
            }
        } finally {
            over.set(true);
        }
    }

    /** Running queries are not interrupted, which would close the index's files. */
    @Override
    public void close() throws IOException {
        warmup.stop();
        if (server != null) {
            server.stop(0);
        }
        threads.shutdown();
        if (address != null) {
            address.withdraw(store);
        }
    }
}
