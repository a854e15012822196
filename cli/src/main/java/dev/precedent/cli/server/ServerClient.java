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
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends a long-lived client's calls to the store's server, and runs them in this process if it gets no answer. Thread-safe. */
public final class ServerClient implements Closeable {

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
    private String ask(JsonCall call, Deadline cancelled) throws JsonProcessingException {
        Map<String, String> environment =
                Address.variablesToSend(context.invocation().environment());
        byte[] request = JsonOutput.MAPPER.writeValueAsBytes(Map.of(
                "folder",
                context.invocation().workingFolder(),
                "environment",
                environment,
                "arguments",
                call.arguments()));
        return new String(
                ServerConnection.ask(
                        store,
                        build -> build.compareTo(Server.buildOf(context)) >= 0,
                        "/v1/" + call.operation().name(),
                        request,
                        cancelled),
                UTF_8);
    }

    private String runHere(JsonCall call, Deadline cancelled) {

        Host host = new SharedHost(cache(), settings, cancelled, false);
        return call.answer(context.invocation().redirected(Invocation.Streams.NONE, host));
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
