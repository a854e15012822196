package dev.precedent.cli.command;

import dev.precedent.cli.flags.Cli;
import dev.precedent.cli.mcp.McpServer;
import dev.precedent.cli.mcp.Toolbox;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.server.ServerClient;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.config.Configuration;
import java.io.IOException;

@Help(description = """
        Serve the queries as MCP tools, over standard input and output.
        An agent starts it; precedent setup registers it. It asks the store's server, and ends with its input.
        """, footer = """
        Example:
          claude mcp add -s user precedent -- precedent mcp
        """)
record McpCommand() implements Operation.Command {
    @Override
    public int run(Context context) {
        try (ServerClient client = new ServerClient(context)) {
            new McpServer(new Toolbox(Operations.ALL, hasTeam(context), client::call), Cli.version(), context.printer())
                    .serve(context.invocation().streams().in());
        } catch (IOException e) {
            throw new PrecedentException(
                    PrecedentException.Kind.IO, "Cannot read the input: %s.".formatted(e.getMessage()), e);
        }
        return Exit.OK;
    }

    /** Each call reports a mistake in the configuration. */
    private static boolean hasTeam(Context context) {
        Settings settings = context.settings();
        try {
            return Configuration.read(settings.configuration(), settings.home().folder())
                    .team()
                    .isOn();
        } catch (PrecedentException mistake) {
            return false;
        }
    }
}
