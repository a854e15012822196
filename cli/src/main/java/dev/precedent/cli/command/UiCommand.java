package dev.precedent.cli.command;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.server.Server;
import dev.precedent.cli.ui.Browser;
import dev.precedent.cli.ui.PageServer;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import java.util.concurrent.CompletableFuture;

@Help(description = """
        Open a page to search and read history in, and serve it until stopped.
        Prints its address, which holds a token. The page only reads, and only this machine can reach it.
        """, footer = """
        Examples:
          precedent ui
          precedent ui --port 7070 --no-open
        """)
record UiCommand(
        @Param(defaultValue = "0", help = "The port on 127.0.0.1 (default: any free one).")
        int port,

        @Param(help = "Only print the address.") boolean noOpen)
        implements Operation.Command {
    private static final int MAX_PORT = 65_535;

    private record Output(String address) {}

    UiCommand {
        if (port > MAX_PORT) {
            throw PrecedentException.usage(spell -> spell.apply("port") + " must be " + MAX_PORT + " or less.");
        }
    }

    @Override
    public int run(Context context) {
        // Reports a mistake in the configuration before a browser opens.
        context.engine();
        CompletableFuture<Boolean> stopped = new CompletableFuture<>();
        context.invocation().host().onSignal(() -> stopped.complete(true));
        Server server = Server.quiet(Operations.ALL, context);
        try (PageServer page = new PageServer(port, Operations.ALL, context, server)) {
            context.print(new Output(page.address()), style -> page.address() + "\n");
            context.printer().flush();
            boolean opened = !noOpen
                    && Browser.open(
                            page.singleUseAddress(), context.invocation().environment());
            context.printer()
                    .notice((opened ? "If no browser opens, open that address." : "Open that address in a browser.")
                            + " Ctrl-C stops.");
            if (context.options().noSync() || !watch(server, context)) {
                stopped.join();
            }
        }
        return Exit.OK;
    }

    /** Serves the store until stopped. False if it cannot, as with a read-only store, which can still be searched. */
    private static boolean watch(Server server, Context context) {
        try {
            server.run();
            return true;
        } catch (PrecedentException e) {
            context.printer()
                    .notice("precedent: " + e.getMessage() + " The page goes on without syncing in the background.");
            return false;
        }
    }
}
