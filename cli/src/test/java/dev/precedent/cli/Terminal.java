package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.command.Operations;
import dev.precedent.cli.flags.Cli;
import dev.precedent.cli.operation.Host;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.cli.process.Launcher;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the command line in this process, on a home folder and a store of its own. */
record Terminal(Path home, Path store) {
    static final Path DEMO = Path.of("../fixtures/demo").toAbsolutePath().normalize();

    private static final Host HOST = new Host() {
        @Override
        public Optional<Launcher> launcher() {
            return Optional.of(new Launcher(Path.of("/opt/my tools/precedent"), "1"));
        }
    };

    record Result(int status, String out, String err) {
        Json json() {
            return JsonReader.parse(out).orElseThrow();
        }
    }

    Result run(String... arguments) {
        return run(Map.of(), new Invocation.Terminals(false, false, false), "", arguments);
    }

    Result run(Map<String, String> environment, Invocation.Terminals terminals, String input, String... arguments) {
        return bare(environment, terminals, input, located(arguments));
    }

    static Result bare(
            Map<String, String> environment, Invocation.Terminals terminals, String input, List<String> arguments) {
        return bare(environment, DEMO, Clock.systemUTC(), terminals, input, arguments);
    }

    Result runIn(Path workingFolder, String... arguments) {
        return bare(Map.of(), workingFolder, Clock.systemUTC(), Invocation.Terminals.NONE, "", located(arguments));
    }

    Result runAt(Clock clock, String... arguments) {
        return bare(Map.of(), DEMO, clock, Invocation.Terminals.NONE, "", located(arguments));
    }

    private List<String> located(String... arguments) {
        return Stream.concat(Stream.of("--home", home.toString(), "--store", store.toString()), Stream.of(arguments))
                .toList();
    }

    private static Result bare(
            Map<String, String> environment,
            Path workingFolder,
            Clock clock,
            Invocation.Terminals terminals,
            String input,
            List<String> arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Invocation.Streams streams = new Invocation.Streams(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
        int status = new Cli(Operations.ALL)
                .run(arguments, new Invocation(environment, workingFolder, clock, streams, terminals, HOST));
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** The same in a process of its own. */
    Process start(String... arguments) throws IOException {
        return start(List.of(), arguments);
    }

    Process start(List<String> javaOptions, String... arguments) throws IOException {
        return process(javaOptions, arguments).start();
    }

    ProcessBuilder process(List<String> javaOptions, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + store.getParent(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "--home",
                home.toString(),
                "--store",
                store.toString()));
        command.addAll(1, javaOptions);
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }
}
