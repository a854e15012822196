package dev.precedent.cli;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Host;
import dev.precedent.cli.process.Launcher;
import dev.precedent.cli.server.ServerStarter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A JVM that was started for one command. */
final class OwnProcess implements Host {

    private final CompletableFuture<Integer> exit = new CompletableFuture<>();
    private final @Nullable String script;

    /** @param script the launcher that started it, if any */
    OwnProcess(@Nullable String script) {
        this.script = script;
    }

    @Override
    public Optional<Launcher> launcher() {
        return Optional.ofNullable(script)
                .map(path -> new Launcher(Path.of(path), System.getProperty("precedent.build", "0")));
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

    /** Runs the command, and exits with its status. */
    void exitAfter(IntSupplier command) {
        Thread.ofPlatform().daemon().name("precedent-heap").start(new HeapGuard());
        int status = Exit.ERROR;
        try {
            status = command.getAsInt();
        } finally {
            exit.complete(status);
        }
        System.exit(status);
    }
}
