package dev.precedent.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.cli.command.Operations;
import dev.precedent.cli.operation.CommonOptions;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Host;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.JsonOutput;
import dev.precedent.cli.render.Printer;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.request.Help;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.store.ServerLock;
import dev.precedent.indexer.store.Store;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server in this process, with a clock that the test moves. */
@Timeout(120)
class ServerTest {
    @Help(description = "Repeat standard input.", footer = "")
    record Echo() {}

    private static final Operation<Echo> ECHO =
            new Operation<>("echo", Echo.class, Operation.Placement.SERVER, (request, context) -> {
                context.printer()
                        .text(assertDoesNotThrow(() ->
                                new String(context.invocation().streams().in().readAllBytes(), UTF_8)));
                return 3;
            });

    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.now());
    private Path home;
    private Store store;
    private CompletableFuture<SyncTotals> server;
    private Address address;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        home = Path.of("../fixtures/demo").toAbsolutePath().normalize();
        store = new Store(folder);
        InstantSource time = now::get;
        Invocation invocation = new Invocation(
                Map.of(),
                folder,
                time.withZone(ZoneOffset.UTC),
                Invocation.Streams.NONE,
                Invocation.Terminals.NONE,
                new Host() {});
        Context context = new Context(
                invocation,
                new CommonOptions(false, RedactionMode.CAUTIOUS, false, false, 30.0, home, folder, null),
                new Printer(OutputStream.nullOutputStream(), System.err));
        List<Operation<?>> operations =
                Stream.concat(Operations.ALL.stream(), Stream.of(ECHO)).toList();
        server = CompletableFuture.supplyAsync(
                new Server(operations, context, true)::run, task -> new Thread(task).start());
        while (Address.read(store).isEmpty() && !server.isDone()) {
            Thread.sleep(20);
        }
        address = Address.read(store).orElseThrow();
    }

    @AfterEach
    void stop() {
        ServerStopper.stop(store);
        server.join();
    }

    @Test
    void itEndsThirtyMinutesAfterItsLastAnswer() throws Exception {
        now.updateAndGet(time -> time.plus(Duration.ofMinutes(29)));
        assertThat(query("status", "").body()).contains("sessions");
        now.updateAndGet(time -> time.plus(Duration.ofMinutes(29)));
        // The address is put back by the same step that checks the idle time.
        for (int step = 0; step < 2; step++) {
            Files.delete(Address.file(store));
            while (Address.read(store).isEmpty()) {
                assertThat(server).isNotDone();
                Thread.sleep(20);
            }
        }
        now.updateAndGet(time -> time.plus(Duration.ofMinutes(1)));
        server.join();
        assertThat(ServerLock.isHeld(store)).isFalse();
        assertThat(Address.file(store)).doesNotExist();
    }

    @Test
    void aQueryHasARouteThatTakesAndGivesJson() throws Exception {
        JsonNode answer = JsonOutput.MAPPER.readTree(
                query("search", ",'query':'backoff','limit':2,'require_complete':true,'json':true")
                        .body());
        assertThat(answer.path("hits")).hasSize(2);
        assertThat(answer.at("/coverage/files").asInt()).isEqualTo(7);
        assertThat(query("search", ",'ok':true,'failed':true").body())
                .contains("\"kind\":\"usage\"", "ok and failed exclude each other");
        assertThat(query("forget", "").statusCode()).isEqualTo(404);
        assertThat(query("search", ",'home':'/'").body()).as("declined").isBlank();
    }

    @Test
    void aCommandGetsTheRestOfTheBodyAsItsInput() throws Exception {
        String fields = String.join("\0", "/", "", "0", "1", "echo", "");
        assertThat(post("/command", fields + "tròn\0\n").body().stripLeading()).isEqualTo("3 0 7\ntròn\0\n");
        assertThat(post("/command", "cut short").body()).isBlank();
    }

    @Test
    void clientsSendEveryVariableThatLocatesHistory() {
        Set<Object> read = new HashSet<>();
        Map<String, String> environment = new HashMap<>(Map.of("HOME", home.toString())) {
            @Override
            public String getOrDefault(Object name, String absent) {
                read.add(name);
                return super.getOrDefault(name, absent);
            }
        };
        Home agents = Settings.builder(environment, home).build().home();
        Agents.ALL.forEach(agent -> agent.roots(agents));
        Agents.callingSessions(environment);
        read.remove("");
        assertThat(read).contains("CODEX_HOME", "CODEX_THREAD_ID").isSubsetOf(Address.VARIABLES.toArray());
    }

    private HttpResponse<String> query(String name, String arguments) throws Exception {
        return post(
                "/v1/" + name,
                "{'arguments':{'home':'%s','store':'%s'%s}}"
                        .formatted(home, store.folder(), arguments)
                        .replace('\'', '"'));
    }

    private HttpResponse<String> post(String path, String body) throws Exception {
        try (HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            return client.send(
                    HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + address.port() + path))
                            .header("Authorization", "Bearer " + address.clientToken())
                            .POST(HttpRequest.BodyPublishers.ofString(body))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
        }
    }
}
