package dev.precedent.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.ForgetView;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.admin.ForgetReport;
import dev.precedent.indexer.admin.SessionEraser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

final class ForgetCommand extends Action {
    private final Flag<List<String>> sessions = flags.operands("SESSION", "Whole keys or ids.");
    private final Flag<Optional<String>> project =
            flags.optionalText("--project", "FOLDER", "All sessions that worked in exactly this folder.");
    private final Flag<Boolean> yes = flags.toggle("--yes", "Do not ask.");

    @Override
    Help help() {
        return new Help("""
                Erase sessions from the store, for good.
                Their subagents go with them. The agents' own files are left alone, and are not synced again.
                """, """
                Example:
                  precedent forget a1b2c3d4e5
                """);
    }

    @Override
    int run(Context context) {
        ForgetReport erasure = context.precedent()
                .forget(
                        new SessionEraser.Request(sessions.get(), project.get().orElse(null)),
                        proposal -> yes.get() || isConfirmed(proposal, context));
        if (!erasure.done()) {
            throw PrecedentException.usage("Nothing was erased. To go ahead, answer yes on a terminal or pass --yes.");
        }
        context.print(() -> ForgetView.json(erasure), style -> ForgetView.text(erasure, style));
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
