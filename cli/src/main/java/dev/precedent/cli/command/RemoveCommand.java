package dev.precedent.cli.command;

import dev.precedent.cli.manage.Remover;
import dev.precedent.cli.manage.Reports;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Help;

@Help(description = """
        End a session's process, and forget the session.
        Its name is free again. The agent's own files stay, unless --transcript is given.
        """, footer = """
        Example:
          precedent remove review --transcript
        """)
record RemoveCommand(
        @Param(positional = true, required = true, label = "SESSION", help = "A whole name, key or id.")
        String session,

        @Param(help = "Also delete the agent's transcript and its side files.")
        boolean transcript,

        @Param(help = "Do not ask.") boolean yes)
        implements Operation.Command {
    @Override
    public int run(Context context) {
        Remover.Removal removal = new Remover(context, session, transcript)
                .run(proposal -> yes || Confirmation.ask(Reports.removal(proposal, context.style()), context));
        if (removal == null) {
            throw Confirmation.declined();
        }
        context.print(removal, style -> Reports.removal(removal, style));
        TeamCommand.removeForgotten(removal.forgotten(), context);
        return Exit.OK;
    }
}
