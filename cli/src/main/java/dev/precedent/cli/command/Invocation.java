package dev.precedent.cli.command;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/** All that a command may know of the process that runs it. */
public record Invocation(
        Map<String, String> environment,
        Path workingFolder,
        Clock clock,
        Streams streams,
        Terminals terminals,
        Host host) {

    public record Streams(InputStream in, OutputStream out, OutputStream err) {}

    public record Terminals(boolean in, boolean out, boolean err) {}

    boolean allowsColour() {
        return environment.getOrDefault("NO_COLOR", "").isEmpty() && !"dumb".equals(environment.get("TERM"));
    }
}
