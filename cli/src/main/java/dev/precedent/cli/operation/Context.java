package dev.precedent.cli.operation;

import static java.util.stream.Collectors.joining;

import dev.precedent.cli.render.JsonOutput;
import dev.precedent.cli.render.Printer;
import dev.precedent.cli.render.ProgressLine;
import dev.precedent.cli.render.Style;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.ShellQuoting;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.request.Caller;
import dev.precedent.core.request.Result;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import java.util.function.Function;

/** What a running operation works with. */
public record Context(Invocation invocation, CommonOptions options, Printer printer) {
    public Engine engine() {
        return invocation.host().open(settings());
    }

    public Settings settings() {
        boolean terminal = invocation.terminals().err() && !invocation.isDumbTerminal();
        return options.settings(invocation, new ProgressLine(printer, terminal));
    }

    Caller caller() {
        return new Caller(
                Agents.callingSessions(invocation.environment()),
                !options.json(),
                invocation.workingFolder(),
                invocation.clock());
    }

    public Style style() {
        // Strict mode promises that no home folder is named, and these flags could name one.
        String location =
                options.redact() == RedactionMode.STRICT || !invocation.host().forShell()
                        ? ""
                        : options.locationFlags().stream()
                                .map(word -> " " + ShellQuoting.forUser(word))
                                .collect(joining());
        boolean terminal = invocation.terminals().out();
        return new Style(terminal, terminal && invocation.allowsColour(), invocation.clock(), location);
    }

    /** Prints a result record or an {@link Answer} as JSON, or else its text. */
    public void print(Object result, Function<Style, String> text) {
        printer.text(options.json() ? JsonOutput.of(result) : text.apply(style()));
    }

    /** Prints an answer and returns the exit status. */
    public int respond(Answer<?> answer, Function<Style, String> text) {
        print(answer, text);
        return answer.value() instanceof Result result
                ? exit(answer.coverage(), result.found(), result.timedOut())
                : exit(answer.coverage(), true, false);
    }

    /** Running out of time is never reported as "nothing found". */
    public int exit(Coverage coverage, boolean found, boolean timedOut) {
        if ((timedOut && !found) || (options.requireComplete() && (timedOut || !coverage.complete()))) {
            return Exit.INCOMPLETE;
        }
        return found ? Exit.OK : Exit.NOTHING_FOUND;
    }
}
