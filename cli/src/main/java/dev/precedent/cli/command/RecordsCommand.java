package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.CoverageView;
import dev.precedent.core.model.Coverage;

final class RecordsCommand extends Action {
    private final Flag<String> session = flags.operand("SESSION", "A session, or the key of one of its files.");

    @Override
    Help help() {
        return new Help("""
                Print a session's original records, one a line.
                With --redact none they are the transcript, byte for byte.
                """, """
                Example:
                  precedent records a1b2c3d4e5 --redact none > recovered.jsonl
                """);
    }

    @Override
    int run(Context context) {
        Coverage coverage = context.precedent()
                .records(session.get(), context.printer()::bytes)
                .coverage();
        if (!coverage.complete()) {
            context.printer().notice(CoverageView.text(coverage));
        }
        return context.exit(coverage);
    }
}
