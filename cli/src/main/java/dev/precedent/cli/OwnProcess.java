package dev.precedent.cli;

import dev.precedent.cli.command.Host;
import dev.precedent.cli.command.Invocation;
import dev.precedent.cli.server.QueryServer;
import dev.precedent.indexer.ingest.cache.SharedCache;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A JVM that was started for one command. */
final class OwnProcess implements Host {
    private final HeapGuard heap = new HeapGuard();
    private final CompletableFuture<Integer> exit = new CompletableFuture<>();

    @Override
    public void tidyHeap() {
        heap.run();
    }

    @Override
    public void onSignal(Runnable stop) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop.run();
            Runtime.getRuntime().halt(exit.join());
        }));
    }

    /** Only the launcher hands queries over, and it names the build. */
    @Override
    public Service serve(SharedCache sharedCache, Invocation own, List<String> place) {
        String build = System.getProperty("precedent.build", "");
        return build.isEmpty()
                ? Host.super.serve(sharedCache, own, place)
                : QueryServer.start(sharedCache, own, place, build);
    }

    @Override
    public Optional<Path> launcher() {
        return Optional.ofNullable(System.getProperty("precedent.launcher")).map(Path::of);
    }

    void ended(int status) {
        exit.complete(status);
    }
}
