package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Flags;
import dev.precedent.core.agents.Agents;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.read.ReadRequest;
import dev.precedent.core.search.SearchRequest;

/** The flags that {@code search} and {@code trail} share. */
final class AnswerOptions {
    private final Flag<Boolean> includeCurrent;
    private final Flag<Integer> maxCharacters;

    AnswerOptions(Flags flags) {
        includeCurrent = flags.toggle("--include-current", "Also search the calling session's own recent turns.");
        maxCharacters = flags.number(
                "--max-chars",
                ReadRequest.DEFAULT_CHARACTERS,
                "The most text to print (default: 6000; 0 for no limit).");
    }

    SearchRequest apply(SearchRequest request, Context context) {
        return includeCurrent.get()
                ? request
                : request.askedBy(Agents.callers(context.invocation().environment()));
    }

    int budget() {
        if (maxCharacters.get() < 0) {
            throw PrecedentException.usage("--max-chars cannot be negative. Use 0 for no limit.");
        }
        return maxCharacters.get() == 0 ? Integer.MAX_VALUE : maxCharacters.get();
    }
}
