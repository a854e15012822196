package dev.precedent.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precedent.cli.render.JsonOutput;
import dev.precedent.cli.render.Printer;
import dev.precedent.core.model.Deadline;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** JSON-RPC, one message a line. Tool calls run in parallel with each other and with the reading, so that one can be cancelled. */
public final class McpServer {
    private static final int MAX_MESSAGE_BYTES = 1 << 20;
    private static final int MAX_RUNNING = 4;
    private static final int MAX_PENDING = 256;

    private final Methods methods;
    private final Printer printer;
    private final ExecutorService calls = Executors.newFixedThreadPool(MAX_RUNNING);

    /** By id as JSON, which tells 1 from "1". Each flag is set when its call is cancelled. */
    private final Map<String, AtomicBoolean> pending = new ConcurrentHashMap<>();

    public McpServer(Toolbox toolbox, String version, Printer printer) {
        methods = new Methods(toolbox, version);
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
            if (line.size() < MAX_MESSAGE_BYTES) {
                line.write(next);
            }
        }
        return next < 0 && line.size() == 0 ? null : line.toString(UTF_8);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Sending fails only if nobody reads, and then the input ends too.
    private void receive(String line) {
        JsonNode message = parse(line);
        if (message.isMissingNode()) {
            send(new RpcException(
                            RpcException.PARSE_ERROR, "A message is one JSON object on one line, of at most 1 MB.")
                    .responseTo(MissingNode.getInstance())
                    .toString());
        } else if (!message.isArray() || message.isEmpty()) {
            handle(message)
                    .thenAccept(response -> response.map(ObjectNode::toString).ifPresent(this::send));
        } else {
            // One revision allowed batches.
            List<CompletableFuture<Optional<ObjectNode>>> all =
                    message.valueStream().map(this::handle).toList();
            CompletableFuture.allOf(all.toArray(CompletableFuture<?>[]::new)).thenRun(() -> {
                List<String> responses = all.stream()
                        .flatMap(one -> one.join().stream())
                        .map(ObjectNode::toString)
                        .toList();
                if (!responses.isEmpty()) {
                    send("[" + String.join(",", responses) + "]");
                }
            });
        }
    }

    private static JsonNode parse(String line) {
        try {
            return JsonOutput.MAPPER.readTree(line);
        } catch (JsonProcessingException malformed) {
            return MissingNode.getInstance();
        }
    }

    private CompletableFuture<Optional<ObjectNode>> handle(JsonNode message) {
        JsonNode id = message.path("id");
        boolean named = id.isTextual() || id.isNumber();
        if (!message.has("method") && (message.has("result") || message.has("error"))) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        if (!"2.0".equals(message.path("jsonrpc").textValue())
                || !message.path("method").isTextual()
                || (message.has("id") && !named)) {
            return refusal(
                    named ? id : MissingNode.getInstance(),
                    "A request has \"jsonrpc\": \"2.0\", a method, and a string or a number as its id.");
        }
        if (!named) {
            AtomicBoolean cancelled =
                    pending.get(message.path("params").path("requestId").toString());
            if (cancelled != null && message.path("method").asText().equals("notifications/cancelled")) {
                cancelled.set(true);
            }
            return CompletableFuture.completedFuture(Optional.empty());
        }
        return message.path("method").asText().equals("tools/call")
                ? call(id, message)
                : CompletableFuture.completedFuture(Optional.of(respond(message, Deadline.never())));
    }

    private CompletableFuture<Optional<ObjectNode>> call(JsonNode id, JsonNode message) {
        AtomicBoolean cancelled = new AtomicBoolean();
        if (pending.size() >= MAX_PENDING || pending.putIfAbsent(id.toString(), cancelled) != null) {
            return refusal(id, "This id is in use, or too many calls are waiting. Wait for an answer first.");
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    ObjectNode response = cancelled.get() ? null : respond(message, cancelled::get);
                    pending.remove(id.toString());
                    return Optional.ofNullable(cancelled.get() ? null : response);
                },
                calls);
    }

    private ObjectNode respond(JsonNode request, Deadline cancelled) {
        JsonNode id = request.path("id");
        try {
            return JsonNodeFactory.instance
                    .objectNode()
                    .put("jsonrpc", "2.0")
                    .<ObjectNode>set("id", id)
                    .set("result", methods.answer(request.path("method").asText(), request.path("params"), cancelled));
        } catch (RpcException e) {
            return e.responseTo(id);
        } catch (RuntimeException | Error e) {
            // Without an answer the client would wait forever.
            return new RpcException(
                            RpcException.INTERNAL_ERROR,
                            "Precedent failed unexpectedly (%s)."
                                    .formatted(e.getClass().getName()))
                    .responseTo(id);
        }
    }

    private static CompletableFuture<Optional<ObjectNode>> refusal(JsonNode id, String message) {
        return CompletableFuture.completedFuture(
                Optional.of(new RpcException(RpcException.INVALID_REQUEST, message).responseTo(id)));
    }

    private synchronized void send(String line) {
        printer.line(line);
        printer.flush();
    }
}
