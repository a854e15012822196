package dev.precedent.cli.server;

import dev.precedent.cli.flags.Cli;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.core.model.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Runs made-up queries while a new server is idle, so that real ones find their code compiled. */
final class JitWarmup {
    private static final Duration MAX_DURATION = Duration.ofSeconds(4);
    private static final Duration IDLE = Duration.ofSeconds(1);
    private static final List<String> COMMANDS = List.of(
            "search the test",
            "search why did we change the file?",
            "search erro* --json",
            "search \"not found\" --failed --since 1y --kind interactive",
            "search build deploy",
            "recall --project / why did the build-time check of config.json fail after we moved the test server to a new branch",
            "recall --project / --at failure error: cannot find module or type",
            "recall --project / --at start",
            "recall --project / --at edit README.md");

    private final Routes routes;
    private final Context context;
    private boolean started;
    private volatile boolean stopped;
    private volatile Deadline pause = () -> true;

    JitWarmup(Routes routes, Context context) {
        this.routes = routes;
        this.context = context;
    }

    void startOnce() {
        if (!started) {
            started = true;
            Thread.ofPlatform().daemon().name("precedent-warmup").start(this::runWhileIdle);
        }
    }

    private void runWhileIdle() {
        long left = MAX_DURATION.toNanos();
        for (int i = 0; left > 0 && !stopped; i++) {
            long start = System.nanoTime();
            if (pause.passed()) {
                run(
                        COMMANDS.get(i % COMMANDS.size()),
                        Deadline.after(MAX_DURATION).or(() -> stopped || !pause.passed()));
                left -= System.nanoTime() - start;
            } else {
                LockSupport.parkNanos(IDLE.toNanos());
            }
        }
    }

    /** Fills the caches that every search uses, and reads little of the index. */
    void searchOnce() {
        run("search precedent", Deadline.after(MAX_DURATION));
    }

    private void run(String command, Deadline end) {
        Invocation own = context.invocation();
        Invocation invocation = routes.invocation(
                own.environment(), own.workingFolder(), Invocation.Streams.NONE, false, routes.host(end, true));
        List<String> arguments = new ArrayList<>(List.of(command.split(" ", -1)));
        arguments.add("--no-sync");
        arguments.addAll(context.options().locationFlags());
        new Cli(routes.operations()).run(arguments, invocation);
    }

    /** A real query has priority. */
    void pause() {
        pause = Deadline.after(IDLE);
    }

    void stop() {
        stopped = true;
    }
}
