package dev.precedent.cli;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Host;
import dev.precedent.cli.server.ServerStarter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A JVM that was started for one command. */
final class OwnProcess implements Host {

    private final CompletableFuture<Integer> exit = new CompletableFuture<>();

    @Override
    public Optional<Launcher> launcher() {
        return Optional.ofNullable(System.getProperty("precedent.launcher"))
                .map(script -> new Launcher(Path.of(script), System.getProperty("precedent.build", "0")));
    }

    @Override
    public void onSignal(Runnable stop) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop.run();
            Runtime.getRuntime().halt(exit.join());
        }));
    }

    @Override
    public void afterQuery(Context context) {
        ServerStarter.startIfAbsent(context);
    }

    @Override
    public void syncInBackground(Context context) {
        ServerStarter.startOrSync(context);
    }

    void ended(int status) {
        exit.complete(status);
    }
}
