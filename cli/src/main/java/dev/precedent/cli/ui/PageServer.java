package dev.precedent.cli.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.server.AccessTokens;
import dev.precedent.cli.server.Server;
import dev.precedent.core.model.PrecedentException;
import java.io.Closeable;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Listens for the browser, and checks each request.
 *
 * <p>The token is the first part of every path. A cookie would also be sent to every other port of this machine.
 */
public final class PageServer implements Closeable {
    private static final Pattern LOCAL_HOST =
            Pattern.compile("(?i)(?:127\\.0\\.0\\.1|localhost|\\[::1])(?::\\d{1,5})?");
    private static final Pattern PATH = Pattern.compile("/(\\w+)(?:/(.*))?");
    private static final String QUERIES = "api/";

    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
                            + "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types lit-html",
            "Cache-Control", "no-store",
            "Cross-Origin-Opener-Policy", "same-origin",
            "Cross-Origin-Resource-Policy", "same-origin",
            "Referrer-Policy", "no-referrer",
            "X-Content-Type-Options", "nosniff",
            "X-DNS-Prefetch-Control", "off");

    private final String token = AccessTokens.random();
    private final String singleUseToken = AccessTokens.random();
    private final AtomicBoolean singleUseTokenValid = new AtomicBoolean();
    private final PageFiles files = new PageFiles();
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("precedent-page").factory());
    private final HttpServer http;
    private final PageQueries queries;

    /** Starts to listen, on any free port if {@code port} is 0. */
    public PageServer(int port, List<Operation<?>> commands, Context context, Server server) {
        queries = new PageQueries(commands, context, server);
        try {
            http = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
        } catch (IOException e) {
            queries.close();
            throw new PrecedentException(
                    PrecedentException.Kind.IO,
                    spell -> "Cannot listen on 127.0.0.1:%d: %s. Choose another %s, or none for any free one."
                            .formatted(port, e.getMessage(), spell.apply("port")),
                    e);
        }
        http.createContext("/", this::handle);
        http.setExecutor(threads);
        http.start();
    }

    public String address() {
        return addressOf(token);
    }

    /** An address that leads to the page once. It can go on a browser's command line, which other users can read. */
    public String singleUseAddress() {
        singleUseTokenValid.set(true);
        return addressOf(singleUseToken);
    }

    private String addressOf(String secret) {
        return "http://127.0.0.1:" + http.getAddress().getPort() + "/" + secret + "/";
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Response response = respond(exchange);
            HEADERS.forEach(exchange.getResponseHeaders()::set);
            response.headers().forEach(exchange.getResponseHeaders()::set);
            byte[] body = response.body().getBytes(UTF_8);
            boolean empty = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(response.status(), empty ? -1 : body.length);
            if (!empty) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Response respond(HttpExchange exchange) throws IOException {
        Headers headers = exchange.getRequestHeaders();
        String host = requireNonNullElse(headers.getFirst("Host"), "");
        String origin = headers.getFirst("Origin");
        if (!LOCAL_HOST.matcher(host).matches() || (origin != null && !origin.equalsIgnoreCase("http://" + host))) {
            return Response.text(
                    HttpURLConnection.HTTP_FORBIDDEN,
                    "Precedent answers only its own page, on 127.0.0.1 or localhost.");
        }
        if (!Set.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            return Response.text(HttpURLConnection.HTTP_BAD_METHOD, "This page can only read.")
                    .with("Allow", "GET, HEAD");
        }
        Matcher parts = PATH.matcher(requireNonNullElse(exchange.getRequestURI().getRawPath(), ""));
        String secret = parts.matches() ? parts.group(1) : "";
        if (AccessTokens.equal(secret, singleUseToken) && singleUseTokenValid.getAndSet(false)) {
            return redirect();
        }
        if (!AccessTokens.equal(secret, token)) {
            return Response.text(
                    HttpURLConnection.HTTP_FORBIDDEN,
                    "This address has no valid token. Open the one that precedent ui printed; each run has its own.");
        }
        String path = parts.group(2);
        if (path == null) {
            return redirect();
        }
        if (path.startsWith(QUERIES)) {
            return queries.answer(
                    path.substring(QUERIES.length()),
                    exchange.getRequestURI().getRawQuery(),
                    requireNonNullElseGet(
                            headers.getFirst("Precedent-Series"),
                            () -> UUID.randomUUID().toString()));
        }
        return files.find(path).orElse(Response.text(HttpURLConnection.HTTP_NOT_FOUND, "There is no such file."));
    }

    private Response redirect() {
        return Response.text(HttpURLConnection.HTTP_SEE_OTHER, "").with("Location", "/" + token + "/");
    }

    /** Running queries are not interrupted, which would close the index's files. */
    @Override
    public void close() {
        http.stop(0);
        threads.shutdown();
        queries.close();
    }
}
