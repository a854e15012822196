package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Flags;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.feature.search.SearchRequest;

/** The flags that {@code search} and {@code trail} share. */
final class AnswerOptions {
    private final Flag<Boolean> includeCurrent;
    private final BudgetOption budget;

    AnswerOptions(Flags flags) {
        includeCurrent = flags.toggle("--include-current", "Also search the calling session's own recent turns.");
        budget = new BudgetOption(flags);
    }

    SearchRequest apply(SearchRequest request, Context context) {
        return includeCurrent.get()
                ? request
                : request.askedBy(Agents.callers(context.invocation().environment()));
    }

    int budget() {
        return budget.get();
    }
}
