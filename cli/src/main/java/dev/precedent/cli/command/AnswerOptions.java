package dev.precedent.cli.command;

import dev.precedent.core.agents.Agents;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.read.ReadRequest;
import dev.precedent.core.search.SearchRequest;
import picocli.CommandLine.Option;

/** The flags that {@code search} and {@code trail} share. */
final class AnswerOptions {
    @Option(
            names = "--include-current",
            order = 10,
            description = "Also search the calling session's own recent turns.")
    boolean includeCurrent;

    @Option(
            names = "--max-chars",
            order = 11,
            paramLabel = "N",
            description = "The most text to print (default: 6000; 0 for no limit).")
    int maxCharacters = ReadRequest.DEFAULT_CHARACTERS;

    SearchRequest apply(SearchRequest request, Context context) {
        return includeCurrent
                ? request
                : request.askedBy(Agents.callers(context.invocation().environment()));
    }

    int budget() {
        if (maxCharacters < 0) {
            throw PrecedentException.usage("--max-chars cannot be negative. Use 0 for no limit.");
        }
        return maxCharacters == 0 ? Integer.MAX_VALUE : maxCharacters;
    }
}
