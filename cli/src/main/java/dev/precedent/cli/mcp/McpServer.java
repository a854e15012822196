package dev.precedent.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.render.JsonObject;
import dev.precedent.cli.render.Printer;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** JSON-RPC, one message a line. Tool calls run beside each other and beside the reading, so that one can be cancelled. */
public final class McpServer {
    private static final int LONGEST_MESSAGE = 1 << 20;
    private static final int CALLS_AT_ONCE = 4;
    private static final int MOST_PENDING = 256;

    private final Methods methods;
    private final Printer printer;
    private final ExecutorService calls = Executors.newFixedThreadPool(CALLS_AT_ONCE);

    /** By id as JSON, which tells 1 from "1". Each flag is set when its call is cancelled. */
    private final Map<String, AtomicBoolean> pending = new ConcurrentHashMap<>();

    public McpServer(CommandRunner runner, String version, Printer printer) {
        methods = new Methods(runner, version);
        this.printer = printer;
    }

    /** Returns when the input has ended and every call that it held is answered. */
    public void serve(InputStream input) throws IOException {
        InputStream in = new BufferedInputStream(input);
        try (calls) {
            for (String line = readLine(in); line != null; line = readLine(in)) {
                if (!line.isBlank()) {
                    receive(line);
                }
            }
        }
    }

    /** A line that is too long is cut, and so fails to parse. */
    private static @Nullable String readLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next = in.read();
        for (; next >= 0 && next != '\n'; next = in.read()) {
            if (line.size() < LONGEST_MESSAGE) {
                line.write(next);
            }
        }
        return next < 0 && line.size() == 0 ? null : line.toString(UTF_8);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Sending fails only if nobody reads, and then the input ends too.
    private void receive(String line) {
        Json message = JsonReader.parse(line).orElse(null);
        if (message == null) {
            send(new RpcException(
                            RpcException.PARSE_ERROR, "A message is one JSON object on one line, of at most 1 MB.")
                    .responseTo(Json.MISSING)
                    .toString());
        } else if (message.items().isEmpty()) {
            handle(message)
                    .thenAccept(response -> response.map(JsonObject::toString).ifPresent(this::send));
        } else {
            // One revision allowed batches.
            List<CompletableFuture<Optional<JsonObject>>> all =
                    message.items().stream().map(this::handle).toList();
            CompletableFuture.allOf(all.toArray(CompletableFuture<?>[]::new)).thenRun(() -> {
                List<String> responses = all.stream()
                        .flatMap(one -> one.join().stream())
                        .map(JsonObject::toString)
                        .toList();
                if (!responses.isEmpty()) {
                    send("[" + String.join(",", responses) + "]");
                }
            });
        }
    }

    private CompletableFuture<Optional<JsonObject>> handle(Json message) {
        Json id = message.get("id");
        Set<String> fields = message.fields().keySet();
        boolean named = id.isString() || id.isNumber();
        if (!fields.contains("method") && (fields.contains("result") || fields.contains("error"))) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        if (!message.get("jsonrpc").is("2.0")
                || !message.get("method").isString()
                || (fields.contains("id") && !named)) {
            return refusal(
                    named ? id : Json.MISSING,
                    "A request has \"jsonrpc\": \"2.0\", a method, and a string or a number as its id.");
        }
        if (!named) {
            AtomicBoolean cancelled =
                    pending.get(message.get("params").get("requestId").toString());
            if (cancelled != null && message.get("method").is("notifications/cancelled")) {
                cancelled.set(true);
            }
            return CompletableFuture.completedFuture(Optional.empty());
        }
        return message.get("method").is("tools/call")
                ? call(id, message)
                : CompletableFuture.completedFuture(Optional.of(respond(message, Deadline.never())));
    }

    private CompletableFuture<Optional<JsonObject>> call(Json id, Json message) {
        AtomicBoolean cancelled = new AtomicBoolean();
        if (pending.size() >= MOST_PENDING || pending.putIfAbsent(id.toString(), cancelled) != null) {
            return refusal(id, "This id is in use, or too many calls are waiting. Wait for an answer first.");
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    JsonObject response = cancelled.get() ? null : respond(message, cancelled::get);
                    pending.remove(id.toString());
                    return Optional.ofNullable(cancelled.get() ? null : response);
                },
                calls);
    }

    private JsonObject respond(Json request, Deadline cancelled) {
        Json id = request.get("id");
        try {
            return new JsonObject()
                    .put("jsonrpc", "2.0")
                    .put("id", id)
                    .put("result", methods.answer(request.text("method"), request.get("params"), cancelled));
        } catch (RpcException e) {
            return e.responseTo(id);
        } catch (RuntimeException | Error e) {
            // Without an answer the client would wait for good.
            return new RpcException(
                            RpcException.INTERNAL_ERROR,
                            "Precedent failed unexpectedly (%s)."
                                    .formatted(e.getClass().getName()))
                    .responseTo(id);
        }
    }

    private static CompletableFuture<Optional<JsonObject>> refusal(Json id, String message) {
        return CompletableFuture.completedFuture(
                Optional.of(new RpcException(RpcException.INVALID_REQUEST, message).responseTo(id)));
    }

    private synchronized void send(String line) {
        printer.line(line);
        printer.flush();
    }
}
