package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.precedent.indexer.store.ServerLock;
import dev.precedent.indexer.store.Store;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The server that a query starts on the default store, through the real launcher. */
@Timeout(240)
class BackgroundServerTest {
    private static final String STARTED = "started a background server";

    private Checkout checkout;
    private Path store;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        checkout = Checkout.in(folder);
        store = checkout.folder().resolve(".local/share/precedent/default");
        checkout.script(
                ".claude/projects/-shop/a.jsonl",
                "{\"uuid\":\"u\",\"type\":\"user\",\"message\":{\"content\":\"ripe mango\"}}\n");
    }

    @AfterEach
    void leaveNoServer() throws Exception {
        assertThat(run("stop").status()).isZero();
        assertThat(servers()).isEmpty();
    }

    @Test
    void theFirstQueryStartsItTheNextUsesItAndStopEndsIt() throws Exception {
        ProcessBuilder first = command("search", "mango");
        first.environment().put("SOME_API_KEY", "hunter2");
        Terminal.Result cold = Checkout.run(first);
        assertThat(cold.err()).contains(STARTED, "precedent stop", "server = off");
        ProcessHandle server = awaitServer();
        Path process = Path.of("/proc/" + server.pid());
        if (Files.exists(process)) {
            assertThat(Files.readString(process.resolve("environ")))
                    .contains("HOME=")
                    .doesNotContain("hunter2");
            assertThat(Files.readSymbolicLink(process.resolve("cwd"))).hasToString("/");
        }

        int starts = checkout.count("starts");
        assertThat(run("search", "mango")).isEqualTo(new Terminal.Result(0, cold.out(), ""));
        assertThat(run("status", "--json").json().get("server"))
                .hasToString("{\"pid\":" + server.pid() + ",\"background\":true}");
        assertThat(checkout.count("starts")).isEqualTo(starts);

        assertThat(run("stop").out()).contains("pid " + server.pid());
        assertThat(run("status", "--json").out()).contains("\"server\":null");
        assertThat(servers()).isEmpty();
    }

    @Test
    void itServesOtherTimeZonesAndGivesWayToOtherFoldersWhenUnused() throws Exception {
        ProcessBuilder first = command("search", "mango");
        first.environment()
                .putAll(Map.of("CODEX_HOME", checkout.folder().resolve("other").toString(), "TZ", "Asia/Tokyo"));
        Checkout.run(first);
        ProcessHandle server = awaitServer();
        int starts = checkout.count("starts");
        first.environment().put("TZ", "America/Lima");
        assertThat(Checkout.run(first).out()).contains("ripe");
        assertThat(checkout.count("starts")).isEqualTo(starts);

        while (servers().contains(server)) {
            assertThat(run("search", "mango").out()).contains("ripe");
        }
    }

    @Test
    void stopAlsoEndsAServerThatIsStillStarting() throws Exception {
        assertThat(run("search", "mango").err()).contains(STARTED);
        assertThat(run("stop").out()).contains("stopped");
    }

    @Test
    void eightClientsAtOnceStartOneServer() throws Exception {
        run("sync");
        List<Terminal.Result> results = new ArrayList<>();
        try (ExecutorService clients = Executors.newFixedThreadPool(8)) {
            for (Future<Terminal.Result> result : clients.invokeAll(
                    Collections.<Callable<Terminal.Result>>nCopies(8, () -> run("search", "mango")))) {
                results.add(result.get());
            }
        }
        assertThat(results)
                .allMatch(result -> result.status() == 0 && result.out().contains("ripe"));
        ProcessHandle server = awaitServer();
        await(() -> servers().equals(List.of(server)));
    }

    @Test
    void noneStartsWhereItWasNotAskedFor() throws Exception {
        run("--version");
        List<ProcessBuilder> queries = new ArrayList<>(List.of(
                command("search", "mango", "--store", store.toString()),
                command("search", "mango", "--home", checkout.folder().toString()),
                command("search", "mango", "--no-sync"),
                command("status")));
        Map.of(
                        "CI",
                        "1",
                        "PRECEDENT_STORE",
                        store.toString(),
                        "CODEX_HOME",
                        "relative",
                        "PRECEDENT_CONFIG",
                        Files.createFile(checkout.folder().resolve("other.conf"))
                                .toString())
                .forEach((name, value) -> {
                    queries.add(command("search", "mango"));
                    queries.getLast().environment().put(name, value);
                });
        for (ProcessBuilder query : queries) {
            assertThat(Checkout.run(query)).returns(0, Terminal.Result::status).returns("", Terminal.Result::err);
        }
        checkout.script(".config/precedent/config", "server = OFF\r\n");
        assertThat(run("search", "mango")).returns(0, Terminal.Result::status).returns("", Terminal.Result::err);
        assertThat(store.resolve("server.log")).doesNotExist();
    }

    @Test
    void aKilledOrOutdatedServerIsReplacedAndASuspendedOneCanBeStopped() throws Exception {
        run("search", "mango");
        ProcessHandle killed = awaitServer();
        killed.destroyForcibly();
        await(() -> servers().isEmpty());
        assertThat(run("search", "mango"))
                .returns(0, Terminal.Result::status)
                .matches(result -> result.err().contains(STARTED));
        ProcessHandle outdated = awaitServer();

        Files.writeString(checkout.root().resolve("cli/target/launcher/app/build"), "99990101000000-1\n");
        assertThat(run("search", "mango").out()).contains("ripe");
        ProcessHandle newer = awaitServer();
        assertThat(servers()).containsExactly(newer).doesNotContain(outdated);

        new ProcessBuilder("bash", "-c", "kill -STOP " + newer.pid()).start().waitFor();
        assertThat(run("search", "mango")).returns(0, Terminal.Result::status).returns("", Terminal.Result::err);
        assertThat(servers()).containsExactly(newer);
    }

    @Test
    void itEndsWhenItIsTurnedOffOrItsStoreIsDeleted() throws Exception {
        run("search", "mango");
        awaitServer();
        checkout.script(".config/precedent/config", "server = off\n");
        await(() -> servers().isEmpty());

        checkout.script(".config/precedent/config", "server = on\n");
        run("search", "mango");
        awaitServer();
        run("search", "mango");
        Files.move(store, store.resolveSibling("trash"));
        await(() -> servers().isEmpty());
        assertThat(store).doesNotExist();
    }

    @Test
    void watchTakesItsPlaceAndASecondWatchWaits() throws Exception {
        run("search", "mango");
        awaitServer();
        Process first = command("watch").start();
        assertThat(first.errorReader(UTF_8).readLine()).contains("watching");
        Process second = command("watch").start();
        try {
            assertThat(second.errorReader(UTF_8).readLine()).contains("pid " + first.pid(), "waiting");
            assertThat(servers()).containsExactlyInAnyOrder(first.toHandle(), second.toHandle());
            first.toHandle().destroy();
            assertThat(second.errorReader(UTF_8).readLine()).contains("watching");
            assertThat(run("status", "--json").json().get("server"))
                    .hasToString("{\"pid\":" + second.pid() + ",\"background\":false}");
            run("stop");
            assertThat(second.waitFor()).isZero();
        } finally {
            first.destroyForcibly();
            second.destroyForcibly();
        }
    }

    @Test
    void mcpStartsItAndAnswersWithOrWithoutIt() throws Exception {
        Process mcp = command("mcp").start();
        try (Writer in = mcp.outputWriter(UTF_8);
                BufferedReader out = mcp.inputReader(UTF_8)) {
            Function<String, String> call = arguments -> assertDoesNotThrow(() -> {
                in.write("{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'search','arguments':%s}}\n"
                        .formatted(arguments)
                        .replace('\'', '"'));
                in.flush();
                return out.readLine();
            });
            in.write("{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"initialize\"}\n");
            in.flush();
            out.readLine();
            ProcessHandle server = awaitServer();
            String served = call.apply("{'query':'mango'}");
            assertThat(served).contains("ripe", "\"isError\":false");
            assertThat(call.apply("{'max_chars':-1}"))
                    .contains("\"max_chars cannot be negative.\"", "\"isError\":true");
            Path maps = Path.of("/proc/" + mcp.pid() + "/maps");
            if (Files.exists(maps)) {
                assertThat(Files.readString(maps))
                        .as("the client's mapped files")
                        .doesNotContain(store.toString());
            }

            checkout.script(".config/precedent/config", "server = off\n");
            server.destroyForcibly();
            assertThat(call.apply("{'query':'mango'}")).isEqualTo(served);
        }
        assertThat(mcp.waitFor()).isZero();
    }

    private ProcessHandle awaitServer() throws Exception {
        await(() -> Files.exists(store.resolve("server.address")) && Files.notExists(store.resolve("starting.lock")));
        return ProcessHandle.of(ServerLock.holder(new Store(store)).pid()).orElseThrow();
    }

    /** The running {@code watch} processes of this checkout. */
    private List<ProcessHandle> servers() {
        String launcher = "-Dprecedent.launcher=" + checkout.root().resolve("cli/bin/precedent");
        return ProcessHandle.allProcesses()
                .filter(process -> {
                    List<String> arguments = List.of(process.info().arguments().orElse(new String[0]));
                    return arguments.contains(launcher) && arguments.contains("watch");
                })
                .toList();
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(50);
        }
    }

    private Terminal.Result run(String... arguments) throws Exception {
        return Checkout.run(command(arguments));
    }

    private ProcessBuilder command(String... arguments) {
        ProcessBuilder builder = checkout.command(List.of(arguments));
        builder.environment().remove("CI");
        return builder;
    }
}
