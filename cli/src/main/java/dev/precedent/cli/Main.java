package dev.precedent.cli;

import dev.precedent.cli.command.Operations;
import dev.precedent.cli.flags.Cli;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.core.model.Platform;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hands the process's environment and streams to the command line. */
public final class Main {

    private Main() {}

    public static void main(String[] arguments) {
        configureLibraries();

        // The launcher lists the descriptors that are terminals, which Java cannot tell apart.
        String terminals = System.getProperty("precedent.terminals", "");
        OwnProcess process = new OwnProcess(System.getProperty("precedent.launcher"));
        Invocation invocation = new Invocation(
                callersEnvironment(),
                Path.of("").toAbsolutePath(),
                Clock.system(ZoneId.systemDefault()),
                new Invocation.Streams(
                        System.in, new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err)),
                new Invocation.Terminals(terminals.contains("0"), terminals.contains("1"), terminals.contains("2")),
                process);
        process.exitAfter(() -> new Cli(Operations.ALL).run(List.of(arguments), invocation));
    }

    /** The launcher sets the locale for Java alone, and an agent that is started from here must not get it. */
    private static Map<String, String> callersEnvironment() {
        String locale = System.getProperty("precedent.locale");
        if (locale == null) {
            return System.getenv();
        }
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("LC_ALL", locale);
        environment.remove("LC_ALL", "");
        return environment;
    }

    static void configureLibraries() {
        // Without it, the HTTP server's small writes each wait 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        // picocli would otherwise load java.sql and java.time converters that no flag uses.
        System.setProperty("picocli.converters.excludes", ".*");
        // Lucene warns of a vector module that only vector search uses.
        System.setProperty("java.util.logging.config.class", NoLogging.class.getName());
        String cache = System.getProperty("precedent.cache");
        if (cache != null) {
            NativeLibraries.useFrom(cache);
        }
        if (Platform.isWindows()) {
            WindowsRandom.makeDefault();
        }
    }

    /** Configures logging to have no handler, without reading the JDK's file. */
    public static final class NoLogging {}
}
