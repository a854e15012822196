package dev.precedent.cli.command;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.server.ServerStopper;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.store.ServerLock;
import dev.precedent.indexer.store.Store;
import org.jspecify.annotations.Nullable;

@Help(description = """
        End the store's server, if one is running.
        The next query starts another, unless the configuration file says server = off.
        """, footer = """
        Example:
          precedent stop
        """)
record StopCommand() implements Operation.Command {
    @Override
    public int run(Context context) {
        record Output(ServerLock.@Nullable Holder stopped) {}
        ServerLock.Holder server =
                ServerStopper.stop(new Store(context.settings().store()));
        context.print(
                new Output(server),
                style ->
                        server == null ? "no server was running\n" : "stopped the server (pid " + server.pid() + ")\n");
        return Exit.OK;
    }
}
