package dev.precedent.cli.command;

import dev.precedent.cli.render.JsonObject;
import dev.precedent.cli.render.Printer;
import dev.precedent.cli.render.ProgressLine;
import dev.precedent.cli.render.Style;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Filters;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a running command works with. */
record Context(Invocation invocation, CommonOptions options, Printer printer) {
    Engine precedent() {
        return invocation.host().open(settings());
    }

    Settings settings() {
        return options.settings(
                invocation,
                new ProgressLine(
                        printer,
                        invocation.terminals().err() && invocation.allowsColour(),
                        invocation.host()::tidyHeap));
    }

    Filters filters(FilterOptions given) {
        return given.toFilters(invocation.clock());
    }

    Style style() {
        // Strict mode promises that no home folder is named, and these flags could name one.
        String place = options.redaction() == RedactionMode.STRICT
                        || !invocation.host().forShell()
                ? ""
                : options.place();
        return new Style(invocation.terminals().out() && invocation.allowsColour(), invocation.clock(), place);
    }

    /** Prints whichever form was asked for. */
    void print(Supplier<JsonObject> json, Function<Style, String> text) {
        if (options.json()) {
            printer.json(json.get());
        } else {
            printer.text(text.apply(style()));
        }
    }

    /** Running out of time is never reported as "nothing found". */
    int exit(Coverage coverage, boolean found, boolean timedOut) {
        if ((timedOut && !found) || (options.requireComplete() && (timedOut || !coverage.complete()))) {
            return Exit.INCOMPLETE;
        }
        return found ? Exit.OK : Exit.NOTHING_FOUND;
    }

    int exit(Coverage coverage) {
        return exit(coverage, true, false);
    }
}
