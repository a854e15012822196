package dev.precedent.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.flags.Help;
import dev.precedent.cli.mcp.CommandRunner;
import dev.precedent.cli.mcp.McpServer;
import dev.precedent.cli.render.Printer;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.ingest.watch.WatchListener;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

final class McpCommand extends Action {
    private static final Duration RETRY = Duration.ofSeconds(5);
    private static final Duration POLL = Duration.ofMillis(100);

    @Override
    Help help() {
        return new Help("""
                Serve the queries as MCP tools, over standard input and output.
                An agent starts it; precedent setup registers it. It syncs in the background, and ends with its input.
                """, """
                Example:
                  claude mcp add -s user precedent -- precedent mcp
                """);
    }

    @Override
    int run(Context context) {
        Settings settings = context.settings();
        AtomicBoolean ended = new AtomicBoolean(context.options().noSync());
        try (SharedCache sharedCache = new SharedCache(new Store(settings.store()))) {
            CompletableFuture<Void> watcher = CompletableFuture.runAsync(
                    () -> watch(settings, sharedCache, ended, context.printer()),
                    task -> new Thread(task, "precedent-watch").start());
            try {
                new McpServer(
                                (arguments, cancelled) -> query(arguments, cancelled, sharedCache, context),
                                Cli.version(),
                                context.printer())
                        .serve(context.invocation().streams().in());
            } finally {
                ended.set(true);
                watcher.join();
            }
        } catch (IOException e) {
            throw new PrecedentException(
                    PrecedentException.Kind.IO, "Cannot read the input: %s.".formatted(e.getMessage()), e);
        }
        return Exit.OK;
    }

    /** Queries catch up by themselves, so a failure here is no reason to stop. It is reported, and the work begun again. */
    private static void watch(Settings settings, SharedCache sharedCache, AtomicBoolean ended, Printer printer) {
        WatchListener listener = new WatchListener() {
            @Override
            public void troubled(String message) {
                printer.notice("precedent: " + message);
            }
        };
        for (String reported = ""; !ended.get(); ) {
            try {
                Engine.open(settings, sharedCache).watch(ended::get, listener);
            } catch (RuntimeException | Error e) {
                String cause = e instanceof PrecedentException
                        ? String.valueOf(e.getMessage())
                        : e.getClass().getName();
                if (!cause.equals(reported)) {
                    listener.troubled("not syncing in the background; trying again. " + cause);
                }
                reported = cause;
            }
            for (Deadline again = Deadline.after(RETRY).or(ended::get); !again.passed(); ) {
                LockSupport.parkNanos(POLL.toNanos());
            }
        }
    }

    private static CommandRunner.Result query(
            List<String> arguments, Deadline cancelled, SharedCache sharedCache, Context context) {
        List<String> all = new ArrayList<>(arguments);
        all.addAll(1, context.options().inherited());
        Guest.Output output = new Guest(sharedCache, context.invocation(), cancelled, false)
                .run(all)
                .orElseThrow();
        boolean failed = output.status() == Exit.ERROR;
        return new CommandRunner.Result(failed, (failed ? output.err() : output.out()).toString(UTF_8));
    }
}
