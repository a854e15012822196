package dev.precedent.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.ForgetView;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.admin.ForgetReport;
import dev.precedent.indexer.admin.SessionEraser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Erase sessions from the store, permanently.
        Their subagents go with them. The agents' own files are left alone, and these sessions are not synced again.
        """, footer = """
        Example:
          precedent forget a1b2c3d4e5
        """)
record ForgetCommand(
        @Param(positional = true, label = "SESSION", help = "Whole keys or ids.")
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
                        proposal -> yes || isConfirmed(proposal, context));
        if (!report.done()) {
            throw PrecedentException.usage("Nothing was erased. To go ahead, answer yes on a terminal or pass --yes.");
        }
        context.print(report, style -> ForgetView.text(report, style));
        return Exit.OK;
    }

    private static boolean isConfirmed(ForgetReport proposal, Context context) {
        context.printer().prompt(ForgetView.text(proposal, context.style()));
        if (!context.invocation().terminals().in()) {
            return false;
        }
        context.printer().prompt("This cannot be undone. Erase? [y/N] ");
        try {
            String answer = new BufferedReader(
                            new InputStreamReader(context.invocation().streams().in(), UTF_8))
                    .readLine();
            return answer != null && Set.of("y", "yes").contains(answer.strip().toLowerCase(Locale.ROOT));
        } catch (IOException unanswered) {
            return false;
        }
    }
}
