package dev.precedent.cli.command;

import dev.precedent.cli.render.CoverageView;
import dev.precedent.core.model.Coverage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "records",
        description = {
            "Print a session's original records, one a line.",
            "With --redact none they are the transcript, byte for byte."
        },
        footer = {"", "Example:", "  precedent records a1b2c3d4e5 --redact none > recovered.jsonl"})
final class RecordsCommand extends Action {
    @Parameters(paramLabel = "SESSION", description = "A session, or the key of one of its files.")
    String session = "";

    @Override
    int run(Context context) {
        Coverage coverage =
                context.precedent().records(session, context.printer()::bytes).coverage();
        if (!coverage.complete()) {
            context.printer().notice(CoverageView.text(coverage));
        }
        return context.exit(coverage);
    }
}
