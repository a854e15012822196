package dev.precedent.cli.command;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.function.Consumer;

/**
 * All that a command may know of the process that runs it.
 *
 * @param tidyHeap run between the steps of long work
 * @param onSignal takes what to do on Ctrl-C or SIGTERM, for a command that ends in good order
 */
public record Invocation(
        Map<String, String> environment,
        Path workingFolder,
        Clock clock,
        Streams streams,
        Terminals terminals,
        Runnable tidyHeap,
        Consumer<Runnable> onSignal) {

    public record Streams(InputStream in, OutputStream out, OutputStream err) {}

    public record Terminals(boolean in, boolean out, boolean err) {}

    boolean allowsColour() {
        return environment.getOrDefault("NO_COLOR", "").isEmpty() && !"dumb".equals(environment.get("TERM"));
    }
}
