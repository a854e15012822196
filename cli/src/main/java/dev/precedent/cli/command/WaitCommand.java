package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.WaitView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.read.WaitRequest;
import java.util.List;
import java.util.Optional;

final class WaitCommand extends Action {
    private final Flag<String> session = flags.operand("SESSION", "A key, an id, a prefix of either, or a title.");
    private final Flag<Optional<String>> pattern = flags.optionalText("--match", "REGEX", "What an entry must match.");
    private final Flag<Integer> count = flags.number("--count", 1, "How many entries to wait for (default: 1).");
    private final FilterOptions filters = new FilterOptions(flags);

    @Override
    Help help() {
        return new Help("""
                Block until a session has new entries.
                Gives up after --timeout seconds, and exits 1 if none arrived.
                """, """
                Example:
                  precedent wait a1b2c3d4e5 --role assistant --match 'tests pass' --timeout 600
                """);
    }

    @Override
    int run(Context context) {
        Answer<List<Excerpt>> answer = context.precedent()
                .await(new WaitRequest(
                        session.get(), context.filters(filters), pattern.get().orElse(null), count.get()));
        boolean timedOut = answer.value().size() < count.get();
        context.print(() -> WaitView.json(answer, timedOut), style -> WaitView.text(answer, timedOut, style));
        return context.exit(answer.coverage(), !answer.value().isEmpty(), false);
    }
}
