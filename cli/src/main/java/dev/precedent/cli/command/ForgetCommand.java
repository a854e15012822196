package dev.precedent.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.render.ErasureView;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.admin.Erasure;
import dev.precedent.indexer.admin.Forgetting;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "forget",
        description = {
            "Erase sessions from the store, for good.",
            "Their subagents go with them. The agents' own files are left alone, and are not synced again."
        },
        footer = {"", "Example:", "  precedent forget a1b2c3d4e5"})
final class ForgetCommand extends Action {
    @Parameters(paramLabel = "SESSION", description = "Whole keys or ids.")
    List<String> sessions = new ArrayList<>();

    @Option(
            names = "--project",
            order = 1,
            paramLabel = "FOLDER",
            description = "All sessions that worked in exactly this folder.")
    @Nullable
    String project;

    @Option(names = "--yes", order = 2, description = "Do not ask.")
    boolean yes;

    @Override
    int run(Context context) {
        Erasure erasure = context.precedent()
                .forget(new Forgetting.Request(sessions, project), proposal -> yes || isConfirmed(proposal, context));
        if (!erasure.done()) {
            throw PrecedentException.usage("Nothing was erased. To go ahead, answer yes on a terminal or pass --yes.");
        }
        context.print(() -> ErasureView.json(erasure), style -> ErasureView.text(erasure, style));
        return Exit.OK;
    }

    private static boolean isConfirmed(Erasure proposal, Context context) {
        context.printer().prompt(ErasureView.text(proposal, context.style()));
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
