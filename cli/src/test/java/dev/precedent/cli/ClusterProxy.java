package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import javax.net.ssl.SSLContext;

/** Stands before the real node, records the requests, and lets a test answer in its place. */
final class ClusterProxy implements AutoCloseable {
    record Request(String method, String path, String authorization, String body) {
        boolean isBulk() {
            return path.contains("/_bulk");
        }
    }

    record Reply(int status, String body, Map<String, String> headers) {
        /** Closes the connection with no response. */
        static final Reply DROP = new Reply(0, "");

        Reply(int status, String body) {
            this(status, body, Map.of());
        }
    }

    final List<Request> requests = new CopyOnWriteArrayList<>();
    volatile Function<Request, Reply> handler = this::forward;

    private final OpenSearch node;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    ClusterProxy(OpenSearch node) throws IOException {
        this(node, HttpServer.create());
    }

    private ClusterProxy(OpenSearch node, HttpServer server) throws IOException {
        this.node = node;
        this.server = server;
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    static ClusterProxy withTls(OpenSearch node, SSLContext tls) throws IOException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return new ClusterProxy(node, server);
    }

    String address() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort();
    }

    Reply forward(Request request) {
        HttpResponse<String> response = node.send(request.method(), request.path(), request.body());
        return new Reply(response.statusCode(), response.body());
    }

    /** Returns when the proxy is closed. */
    static Reply hang(Request request) {
        while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
        }
        return Reply.DROP;
    }

    /** All that has been sent in bulk. */
    String sent() {
        return requests.stream().filter(Request::isBulk).map(Request::body).collect(joining());
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            Reply reply = handler.apply(request);
            if (!reply.equals(Reply.DROP)) {
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                reply.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(reply.status(), 0);
                exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
