package dev.precedent.cli.command;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.server.Server;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Help;

@Help(description = """
        Run the store's server in the foreground, until stopped.
        It syncs as transcripts change, and answers queries in a tenth of the time.
        On the default store, the first query starts one in the background; this takes its place.
        """, footer = """
        Example:
          precedent watch
        """)
record WatchCommand(
        // Passed by ServerStarter, and also read by the launcher, which detaches the process.
        @Param boolean background) implements Operation.Command {
    @Override
    public int run(Context context) {
        context.print(new Server(Operations.ALL, context, background).run(), style -> "");
        return Exit.OK;
    }
}
