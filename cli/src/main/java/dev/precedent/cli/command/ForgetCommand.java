package dev.precedent.cli.command;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.ForgetView;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.admin.ForgetReport;
import dev.precedent.indexer.admin.SessionEraser;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Erase sessions from the store, permanently.
        Their subagents go with them. The agents' own files are left alone, and these sessions are not synced again.
        """, footer = """
        Example:
          precedent forget a1b2c3d4e5
        """)
record ForgetCommand(
        @Param(positional = true, label = "SESSION", help = "Whole names, keys or ids.")
        List<String> sessions,

        @Param(label = "FOLDER", help = "All sessions that worked in exactly this folder.") @Nullable
        String project,

        @Param(help = "Do not ask.") boolean yes)
        implements Operation.Command {

    @Override
    public int run(Context context) {
        ForgetReport report = context.engine()
                .forget(
                        new SessionEraser.Request(sessions, project),
                        proposal -> yes || Confirmation.ask(ForgetView.text(proposal, context.style()), context));
        if (!report.done()) {
            throw Confirmation.declined();
        }
        context.print(report, style -> ForgetView.text(report, style));
        TeamCommand.removeForgotten(report, context);
        return Exit.OK;
    }
}
