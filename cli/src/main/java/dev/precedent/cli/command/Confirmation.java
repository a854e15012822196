package dev.precedent.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.operation.Context;
import dev.precedent.core.model.PrecedentException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Locale;
import java.util.Set;

/** Asks before something is erased. */
final class Confirmation {
    private Confirmation() {}

    /** Shows what is proposed. Without a terminal the answer is no. */
    static boolean ask(String proposal, Context context) {
        context.printer().prompt(proposal);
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

    static PrecedentException declined() {
        return PrecedentException.usage("Nothing was erased. To go ahead, answer yes on a terminal or pass --yes.");
    }
}
