package dev.precedent.cli.server;

import dev.precedent.cli.command.Guest;
import dev.precedent.cli.command.Invocation;
import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.ingest.cache.SharedCache;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Asks a few made-up questions when a watcher starts, so that the first real one finds its code compiled. */
final class JitWarmup implements Runnable {
    private static final Duration LONGEST = Duration.ofSeconds(4);
    private static final List<String> QUESTIONS = List.of(
            "search the test",
            "search why did we change the file?",
            "search erro* --json",
            "search \"not found\" --failed --since 1y --kind interactive",
            "search build deploy");

    private final SharedCache sharedCache;
    private final Invocation own;
    private final List<String> place;
    private volatile boolean stopped;

    JitWarmup(SharedCache sharedCache, Invocation own, List<String> place) {
        this.sharedCache = sharedCache;
        this.own = own;
        this.place = place;
    }

    @Override
    public void run() {
        Deadline end = Deadline.after(LONGEST).or(() -> stopped);
        for (int asked = 0; !end.passed(); asked++) {
            List<String> arguments = new ArrayList<>(
                    List.of(QUESTIONS.get(asked % QUESTIONS.size()).split(" ", -1)));
            arguments.add("--no-sync");
            arguments.addAll(place);
            new Guest(sharedCache, own, end, true).run(arguments);
        }
    }

    /** A real question comes first. */
    void stop() {
        stopped = true;
    }
}
