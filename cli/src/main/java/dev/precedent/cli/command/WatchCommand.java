package dev.precedent.cli.command;

import dev.precedent.cli.render.WatchLog;
import java.util.concurrent.atomic.AtomicBoolean;
import picocli.CommandLine.Command;

@Command(
        name = "watch",
        description = "Keep syncing, in the foreground, until stopped.",
        footer = {"", "Example:", "  precedent watch"})
final class WatchCommand extends Action {
    @Override
    int run(Context context) {
        AtomicBoolean stop = new AtomicBoolean();
        context.invocation().onSignal().accept(() -> stop.set(true));
        WatchLog log = new WatchLog(context.printer(), context.style());
        context.precedent().watch(stop::get, log);
        context.print(log::json, style -> "");
        return Exit.OK;
    }
}
