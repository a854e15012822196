package dev.precedent.cli.server;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.process.Launcher;
import dev.precedent.cli.process.WindowsArguments;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.ServerLock;
import dev.precedent.indexer.store.Store;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts a background server on the default store. A failure is silent, since every query also works without one. */
public final class ServerStarter {
    /** What the launcher and the JVM need, besides the variables that locate history. */
    private static final List<String> RUNTIME_VARIABLES = List.of(
            "PATH",
            "JAVA_HOME",
            "TMPDIR",
            "XDG_CACHE_HOME",
            "PRECEDENT_JAVA_OPTS",
            "SYSTEMROOT",
            "USERDOMAIN",
            "COMSPEC",
            "PATHEXT",
            "PROGRAMFILES",
            "TEMP",
            "TMP");

    /** The launcher returns once it has detached the server, which takes longer only if it must first record its class cache. */
    private static final Duration DETACH_WAIT = Duration.ofMillis(500);

    private ServerStarter() {}

    /** Does nothing if a server is running or starting, unless it is a background server of an older build. */
    public static void startIfAbsent(Context context) {
        Map<String, String> environment = context.invocation().environment();
        Launcher launcher = context.invocation().host().launcher().orElse(null);
        if (launcher == null
                || !context.options().locationFlags().isEmpty()
                || context.options().noSync()
                || Stream.of("PRECEDENT_STORE", "PRECEDENT_CONFIG", "CI")
                        .anyMatch(name -> !environment.getOrDefault(name, "").isBlank())) {
            return;
        }
        Settings settings = context.settings();
        Store store = new Store(settings.store());
        try {
            ServerLock.Holder running = ServerLock.holder(store);
            boolean wanted =
                    running == null || (running.background() && launcher.build().compareTo(running.build()) > 0);
            if (!wanted || !isEnabled(settings) || !readsSameHistoryFromAnyFolder(settings, environment)) {
                return;
            }
            // Each of these fails in a sandbox where a server would be of no use.
            store.requireWritable();
            new ServerSocket(0, 1, InetAddress.getLoopbackAddress()).close();
            if (StartMarker.trySet(store)) {
                start(launcher, store, environment);
                String file = context.options().redact() == RedactionMode.STRICT
                        ? "the configuration file"
                        : settings.configuration().toString();
                context.printer()
                        .notice(
                                "precedent: started a background server to make later queries faster. It ends after %d idle minutes, or on precedent stop. To turn it off, put \"server = off\" in %s"
                                        .formatted(Server.IDLE_LIMIT.toMinutes(), file));
            }
        } catch (IOException | PrecedentException cannotStart) {
            return;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Starts a server or, where there may be none, one sync. */
    public static void startOrSync(Context context) {
        startIfAbsent(context);
        Launcher launcher = context.invocation().host().launcher().orElse(null);
        Store store = new Store(context.settings().store());
        try {
            StartMarker.await(store, Deadline.after(Duration.ofSeconds(5)));
            if (launcher != null && !context.options().noSync() && ServerLock.holder(store) == null) {
                List<String> arguments = new ArrayList<>(List.of("sync"));
                arguments.addAll(context.options().locationFlags());
                launcher.process(arguments)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .getOutputStream()
                        .close();
            }
        } catch (IOException cannotStart) {
            return;
        }
    }

    /** A configuration file with a mistake counts as off. Queries report the mistake. */
    static boolean isEnabled(Settings settings) {
        try {
            return Configuration.read(settings.configuration(), settings.home().folder())
                    .server();
        } catch (PrecedentException mistake) {
            return false;
        }
    }

    /** False if a variable holds a relative path. The server runs in the root folder. */
    private static boolean readsSameHistoryFromAnyFolder(Settings settings, Map<String, String> environment) {
        Settings server = Settings.builder(environment, Path.of("/")).build();
        return server.store().equals(settings.store())
                && server.configuration().equals(settings.configuration())
                && Agents.haveSameFolders(server.home(), settings.home());
    }

    private static void start(Launcher launcher, Store store, Map<String, String> environment)
            throws IOException, InterruptedException {
        Path log = store.folder().resolve("server.log");
        Disk.openToWrite(log).close();
        ProcessBuilder builder = launcher.process(List.of("watch", "--background"))
                .directory(new File("/"))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().keySet().removeIf(name -> !WindowsArguments.VARIABLES.contains(name));
        Stream.of(Settings.VARIABLES, Agents.FOLDER_VARIABLES, RUNTIME_VARIABLES)
                .flatMap(List::stream)
                .filter(environment::containsKey)
                .forEach(name -> builder.environment().put(name, environment.get(name)));
        Process process = builder.start();
        process.getOutputStream().close();
        process.waitFor(DETACH_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    }
}
