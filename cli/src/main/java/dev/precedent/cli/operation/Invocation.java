package dev.precedent.cli.operation;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/** All that an operation may know of the process that called it, and of the one that runs it. */
public record Invocation(
        Map<String, String> environment,
        Path workingFolder,
        Clock clock,
        Streams streams,
        Terminals terminals,
        Host host) {
    public record Streams(InputStream in, OutputStream out, OutputStream err) {
        public static final Streams NONE = new Streams(
                InputStream.nullInputStream(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    }

    public record Terminals(boolean in, boolean out, boolean err) {
        public static final Terminals NONE = new Terminals(false, false, false);
    }

    /** The same caller, with streams that are no terminal. */
    public Invocation redirected(Streams other, Host runner) {
        return new Invocation(environment, workingFolder, clock, other, Terminals.NONE, runner);
    }

    boolean allowsColour() {
        return environment.getOrDefault("NO_COLOR", "").isEmpty() && !isDumbTerminal();
    }

    boolean isDumbTerminal() {
        return "dumb".equals(environment.get("TERM"));
    }
}
