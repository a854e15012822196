package dev.precedent.cli.command;

import dev.precedent.cli.render.WaitView;
import dev.precedent.core.evidence.Answer;
import dev.precedent.core.evidence.Excerpt;
import dev.precedent.core.read.WaitRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "wait",
        description = {
            "Block until a session has new entries.",
            "Gives up after --timeout seconds, and exits 1 if none arrived."
        },
        footer = {"", "Example:", "  precedent wait a1b2c3d4e5 --role assistant --match 'tests pass' --timeout 600"})
final class WaitCommand extends Action {
    @Parameters(paramLabel = "SESSION", description = "A key, an id, a prefix of either, or a title.")
    String session = "";

    @Option(names = "--match", order = 1, paramLabel = "REGEX", description = "What an entry must match.")
    @Nullable
    String pattern;

    @Option(names = "--count", order = 2, paramLabel = "N", description = "How many entries to wait for (default: 1).")
    int count = 1;

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Override
    int run(Context context) {
        Answer<List<Excerpt>> answer =
                context.precedent().await(new WaitRequest(session, context.filters(filters), pattern, count));
        boolean timedOut = answer.value().size() < count;
        context.print(() -> WaitView.json(answer, timedOut), style -> WaitView.text(answer, timedOut, style));
        return context.exit(answer.coverage(), !answer.value().isEmpty(), false);
    }
}
