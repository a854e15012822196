package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.command.Operations;
import dev.precedent.cli.flags.Cli;
import dev.precedent.cli.hook.HookCommand;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.cli.process.WindowsArguments;
import dev.precedent.cli.render.Printer;
import dev.precedent.cli.server.CommandClient;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The entry point for precedent.cmd. It also does what the bash launcher does itself: asks the server, and times a hook. */
public final class WindowsMain {
    private static final String LAUNCHER = "PRECEDENT_LAUNCHER";
    private static final int HOOK_SECONDS = 4;

    private WindowsMain() {}

    public static void main(String[] unused) {
        Main.configureLibraries();
        // Names have any letter case here, such as Path.
        Map<String, String> environment = new HashMap<>();
        System.getenv().forEach((name, value) -> environment.put(name.toUpperCase(Locale.ROOT), value));
        List<String> arguments = WindowsArguments.split(environment.getOrDefault(
                WindowsArguments.TYPED_VARIABLE, environment.getOrDefault(WindowsArguments.VARIABLE, "")));
        OwnProcess process = new OwnProcess(environment.get(LAUNCHER));
        environment.keySet().removeAll(WindowsArguments.VARIABLES);
        boolean console = hasConsole();
        // The classic console prints escape sequences as text.
        if (console && !environment.containsKey("WT_SESSION") && !environment.containsKey("TERM_PROGRAM")) {
            environment.put("NO_COLOR", "1");
        }
        Invocation invocation = new Invocation(
                environment,
                Path.of("").toAbsolutePath(),
                Clock.system(ZoneId.systemDefault()),
                WindowsStreams.standard(),
                new Invocation.Terminals(console, console, console),
                process);
        boolean hook = !console
                && !arguments.isEmpty()
                && arguments.getFirst().equals(HookCommand.NAME)
                && !arguments.contains("--help")
                && !arguments.contains("-h");
        process.exitAfter(() -> hook ? runHook(arguments, invocation) : run(arguments, new byte[0], invocation));
    }

    /** The launcher selects the console of java.base, which exists only if standard input and output are a terminal. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasConsole() {
        return System.console() != null;
    }

    private static int run(List<String> arguments, byte[] input, Invocation invocation) {
        return CommandClient.run(arguments, input, invocation)
                .orElseGet(() -> new Cli(Operations.ALL).run(arguments, invocation));
    }

    /** Prints one line or nothing, and returns 0 within the deadline. */
    private static int runHook(List<String> arguments, Invocation own) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        CompletableFuture.runAsync(() -> {
                    byte[] input = readAll(own.streams().in());
                    Invocation.Streams streams = new Invocation.Streams(
                            new ByteArrayInputStream(input), out, OutputStream.nullOutputStream());
                    run(arguments, input, own.redirected(streams, own.host()));
                })
                .orTimeout(HOOK_SECONDS, TimeUnit.SECONDS)
                .exceptionally(failure -> null)
                .join();
        String answer = out.toString(UTF_8);
        String line = answer.startsWith("{") && answer.endsWith("\n")
                ? answer.strip()
                : HookCommand.silence(arguments.size() > 1 ? arguments.get(1) : "");
        new Printer(own.streams().out(), own.streams().err()).textUnlessClosed(line.isEmpty() ? "" : line + "\n");
        return Exit.OK;
    }

    private static byte[] readAll(InputStream in) {
        try {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
