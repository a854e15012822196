package dev.precedent.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.cli.flags.Cli;
import dev.precedent.cli.operation.Host;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.cli.operation.JsonCall;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.operation.SharedHost;
import dev.precedent.cli.render.JsonOutput;
import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.ingest.cache.SharedCache;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the server answers: {@code /command} for the launcher's command lines, and {@code /v1/NAME} for each query in JSON.
 *
 * @param own how the server itself was invoked
 */
record Routes(List<Operation<?>> operations, Invocation own, Settings settings, SharedCache cache) {
    interface Route {
        /** Throws {@link Host.DeclinedException} if the client must run the operation itself. */
        byte[] answer(byte[] body, Deadline cancelled) throws IOException;
    }

    @Nullable
    Route find(String path) {
        for (Operation<?> operation : operations) {
            if (path.equals("/v1/" + operation.name()) && operation.placement() != Operation.Placement.LOCAL) {
                return (body, cancelled) -> json(operation, JsonOutput.MAPPER.readTree(body), cancelled);
            }
        }
        return path.equals("/command") ? this::commandLine : null;
    }

    private byte[] json(Operation<?> operation, JsonNode request, Deadline cancelled) {
        Map<String, String> environment = new HashMap<>();
        request.path("environment").forEachEntry((name, value) -> environment.put(name, value.asText()));
        Invocation invocation = invocation(
                environment,
                Path.of(request.path("folder").asText("/")),
                Invocation.Streams.NONE,
                false,
                host(cancelled, false));
        return new JsonCall(operation, request.path("arguments"))
                .answer(invocation)
                .getBytes(UTF_8);
    }

    /**
     * Takes fields that each end in a NUL: the working folder, the terminals, a count and that many variables, a count
     * and that many arguments. The rest of the body is standard input.
     */
    private byte[] commandLine(byte[] body, Deadline cancelled) throws IOException {
        InputStream in = new ByteArrayInputStream(body);
        Path folder = Path.of(field(in));
        boolean terminal = field(in).contains("1");
        Map<String, String> environment = new HashMap<>();
        for (String variable : fields(in)) {
            environment.put(variable.split("=", 2)[0], variable.split("=", 2)[1]);
        }
        List<String> arguments = fields(in);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = new Cli(operations)
                .run(
                        arguments,
                        invocation(
                                environment,
                                folder,
                                new Invocation.Streams(in, out, err),
                                terminal,
                                host(cancelled, true)));
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        answer.writeBytes((status + " " + err.size() + " " + out.size() + "\n").getBytes(UTF_8));
        err.writeTo(answer);
        out.writeTo(answer);
        return answer.toByteArray();
    }

    Host host(Deadline cancelled, boolean forShell) {
        return new SharedHost(cache, settings, cancelled, forShell);
    }

    Invocation invocation(
            Map<String, String> environment, Path folder, Invocation.Streams streams, boolean terminal, Host host) {
        return new Invocation(
                environment,
                folder,
                clockFor(environment.get("TZ")),
                streams,
                new Invocation.Terminals(false, terminal, false),
                host);
    }

    /** Declines a zone that only a new JVM could work out, such as a POSIX rule. */
    private Clock clockFor(@Nullable String zone) {
        if (Objects.equals(zone, own.environment().get("TZ"))) {
            return own.clock();
        }
        if (zone == null || !ZoneId.getAvailableZoneIds().contains(zone)) {
            throw new Host.DeclinedException();
        }
        return own.clock().withZone(ZoneId.of(zone));
    }

    private static List<String> fields(InputStream in) throws IOException {
        List<String> fields = new ArrayList<>();
        for (int left = Integer.parseInt(field(in)); left > 0; left--) {
            fields.add(field(in));
        }
        return fields;
    }

    private static String field(InputStream in) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int next = in.read(); next != 0; next = in.read()) {
            if (next < 0) {
                throw new EOFException("the request was cut short");
            }
            bytes.write(next);
        }
        return bytes.toString(UTF_8);
    }
}
