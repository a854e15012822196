package dev.precedent.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Host;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.cli.operation.JsonCall;
import dev.precedent.cli.operation.SharedHost;
import dev.precedent.cli.render.JsonOutput;
import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends a long-lived client's calls to the store's server, and runs them in this process if it gets no answer. Thread-safe. */
public final class ServerClient implements Closeable {
    private static final int SILENCE_MILLIS = 1500;

    /** Waiting for a server that is starting spares this process the memory of an open index. */
    private static final Duration START_WAIT = Duration.ofSeconds(3);

    private final Context context;
    private final Settings settings;
    private final Store store;
    private final Thread starter;
    private @Nullable SharedCache cache;

    /** Also starts a server if there should be one. Calls inherit the context's common options. */
    public ServerClient(Context context) {
        this.context = context;
        settings = context.settings();
        store = new Store(settings.store());
        starter = Thread.ofPlatform().name("precedent-start").start(() -> ServerStarter.startIfAbsent(context));
    }

    /** Returns what {@link JsonCall#answer} does. */
    public JsonNode call(JsonCall given, Deadline cancelled) {
        ObjectNode arguments =
                JsonOutput.MAPPER.<ObjectNode>valueToTree(context.options()).put("json", false);
        // A call can turn on what the user left off, but not the reverse.
        given.arguments().forEachEntry((name, value) -> {
            if (!arguments.path(name).booleanValue()) {
                arguments.set(name, value);
            }
        });
        JsonCall call = new JsonCall(given.operation(), arguments);
        ServerStarter.startIfAbsent(context);
        StartMarker.await(store, Deadline.after(START_WAIT).or(cancelled));
        try {
            String answer = ask(call, cancelled);
            if (!answer.isBlank()) {
                releaseIndex();
            }
            return JsonOutput.MAPPER.readTree(
                    answer.isBlank() && !cancelled.passed() ? runHere(call, cancelled) : answer);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Blank if there is no server, or it declined or failed. */
    private String ask(JsonCall call, Deadline cancelled) {
        try {
            Address address = Address.read(store).orElse(null);
            if (address == null
                    || address.build().compareTo(Server.buildOf(context)) < 0
                    || !isFromServer(connect(address, "/hello"), address)) {
                return "";
            }
            Map<String, String> environment = new HashMap<>(context.invocation().environment());
            environment.keySet().retainAll(Address.VARIABLES);
            HttpURLConnection connection =
                    connect(address, "/v1/" + call.operation().name());
            connection.setDoOutput(true);
            JsonOutput.MAPPER.writeValue(
                    connection.getOutputStream(),
                    Map.of(
                            "folder",
                            context.invocation().workingFolder(),
                            "environment",
                            environment,
                            "arguments",
                            call.arguments()));
            return isFromServer(connection, address) ? read(connection, cancelled) : "";
        } catch (IOException unreachable) {
            return "";
        }
    }

    private static HttpURLConnection connect(Address address, String path) throws IOException {
        HttpURLConnection connection = (HttpURLConnection)
                URI.create("http://127.0.0.1:" + address.port() + path).toURL().openConnection(Proxy.NO_PROXY);
        connection.setConnectTimeout(SILENCE_MILLIS);
        connection.setReadTimeout(SILENCE_MILLIS);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Authorization", "Bearer " + address.clientToken());
        return connection;
    }

    private static boolean isFromServer(HttpURLConnection connection, Address address) throws IOException {
        return connection.getResponseCode() < HttpURLConnection.HTTP_MULT_CHOICE
                && address.serverToken().equals(connection.getHeaderField(Address.SERVER_TOKEN_HEADER));
    }

    private static String read(HttpURLConnection connection, Deadline cancelled) throws IOException {
        try (InputStream in = connection.getInputStream()) {
            int first = in.read();
            for (; first == '\n'; first = in.read()) {
                if (cancelled.passed()) {
                    connection.disconnect();
                    return "";
                }
            }
            return first < 0 ? "" : (char) first + new String(in.readAllBytes(), UTF_8);
        }
    }

    private String runHere(JsonCall call, Deadline cancelled) {
        Invocation own = context.invocation();
        Host host = new SharedHost(cache(), settings, own.host(), cancelled, false);
        return call.answer(new Invocation(
                own.environment(),
                own.workingFolder(),
                own.clock(),
                Invocation.Streams.NONE,
                Invocation.Terminals.NONE,
                host));
    }

    private synchronized SharedCache cache() {
        if (cache == null) {
            cache = new SharedCache(store);
        }
        return cache;
    }

    /** A call that is still running here keeps its snapshot. */
    private synchronized void releaseIndex() {
        if (cache != null) {
            cache.readers().close();
        }
    }

    @Override
    public synchronized void close() {
        if (cache != null) {
            cache.close();
        }
        try {
            starter.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
