package dev.precedent.cli;

import dev.precedent.cli.command.Cli;
import dev.precedent.cli.command.Invocation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs the common commands once, on a copy of the demo. The launcher has the JVM record this run, and later runs start
 * from the classes that it loaded and linked.
 */
public final class Training {
    private static final List<String> COMMANDS = List.of(
            "search release checklist",
            "search config*",
            "search why did we stop setting the interval in March?",
            "sync",
            "sync --json",
            "search what did we decide about cappedBackoff? --json",
            "search \"release checklist\" OR gate* NOT x --project shop --since 2026-01-01 --role user,assistant",
            "search gateway unicorn",
            "search --failed --tool shell --order oldest",
            "search tròn password --project .",
            "read Simplify",
            "read Simplify:21 --json",
            "trail backoff",
            "search gatewai",
            "grep -l gateway",
            "grep -i gate\\w+ --json",
            "sessions",
            "sessions Simplify --json",
            "status",
            "--help");

    private Training() {}

    /** Takes the demo's folder, and an empty folder to work in. */
    public static void main(String[] arguments) throws IOException {
        Main.silenceLibraries();
        NativeLibraries.unpack(Path.of(arguments[1]));
        NativeLibraries.useFrom(arguments[1]);
        Path demo = Path.of(arguments[0]);
        Path home = Path.of(arguments[1], "home");
        List<Path> transcripts = new ArrayList<>();
        try (Stream<Path> files = Files.walk(demo)) {
            for (Path file : files.toList()) {
                transcripts.add(Files.copy(file, home.resolve(demo.relativize(file))));
            }
        }
        Path growing = transcripts.stream()
                .filter(file ->
                        file.toString().endsWith(".jsonl") && file.toString().contains(".claude"))
                .findFirst()
                .orElseThrow();
        Invocation invocation = new Invocation(
                Map.of("HOME", home.toString()),
                home,
                Clock.system(ZoneId.systemDefault()),
                new Invocation.Streams(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err),
                new Invocation.Terminals(false, false, false),
                new OwnProcess());
        for (String command : COMMANDS) {
            Cli.run(List.of(command.split(" ", -1)), invocation);
            Files.writeString(
                    growing, "{\"type\":\"user\",\"message\":{\"content\":\"more\"}}\n", StandardOpenOption.APPEND);
        }
    }
}
