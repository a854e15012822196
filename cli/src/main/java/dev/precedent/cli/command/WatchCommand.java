package dev.precedent.cli.command;

import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.WatchLog;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.store.Store;
import java.util.concurrent.atomic.AtomicBoolean;

final class WatchCommand extends Action {
    @Override
    Help help() {
        return new Help("""
                Keep syncing, in the foreground, until stopped.
                Meanwhile it answers queries too, which then take a tenth of the time.
                """, """
                Example:
                  precedent watch
                """);
    }

    @Override
    int run(Context context) {
        AtomicBoolean stop = new AtomicBoolean();
        Host host = context.invocation().host();
        host.onSignal(() -> stop.set(true));
        Settings settings = context.settings();

        WatchLog log;
        try (SharedCache sharedCache = new SharedCache(new Store(settings.store()));
                Host.Service service = host.serve(
                        sharedCache, context.invocation(), context.options().placeArguments())) {
            log = new WatchLog(context.printer(), context.style(), service::tend);
            Engine.open(settings, sharedCache).watch(stop::get, log);
        }
        context.print(log::json, style -> "");
        return Exit.OK;
    }
}
