package dev.precedent.cli.command;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.CoverageView;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Help;

@Help(description = """
        Print a session's original records, one a line.
        With --redact none they are the transcript, byte for byte.
        """, footer = """
        Example:
          precedent records a1b2c3d4e5 --redact none > recovered.jsonl
        """)
record RecordsCommand(
        @Param(
                positional = true,
                required = true,
                label = "SESSION",
                help = "A session, or the key of one of its files.")
        String session)
        implements Operation.Command {

    @Override
    public int run(Context context) {
        Coverage coverage =
                context.engine().records(session, context.printer()::bytes).coverage();
        if (!coverage.complete()) {
            context.printer().notice(CoverageView.text(coverage));
        }
        return context.exit(coverage, true, false);
    }
}
