package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.UsageView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.usage.UsageReport;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import java.util.Optional;

final class UsageCommand extends Action {
    private final Flag<Optional<String>> session =
            flags.optionalOperand("SESSION", "One session; by default all that the filters select.");
    private final Flag<Optional<String>> by = flags.optionalText(
            "--by", "GROUP", "agent (default), model (default for one session), project, day or session.");
    private final Flag<Boolean> turns =
            flags.toggle("--turns", "A row for each prompt, with the context's size after it.");
    private final FilterOptions filters = new FilterOptions(flags);

    @Override
    Help help() {
        return new Help("""
                Count tokens, recorded cost and context size.
                Each response counts once, for the session that first had it.
                """, """
                Examples:
                  precedent usage --by day --since 2w
                  precedent usage a1b2c3d4e5 --turns
                """);
    }

    @Override
    int run(Context context) {
        if (turns.get() && by.get().isPresent()) {
            throw PrecedentException.usage("--turns and --by exclude each other. Give one.");
        }
        UsageReport.Grouping grouping = Labelled.parse(
                UsageReport.Grouping.values(),
                "--by group",
                by.get().orElse(turns.get() ? "turn" : session.get().isPresent() ? "model" : "agent"));
        Answer<UsageReport> answer = context.precedent()
                .usage(
                        context.filters(filters)
                                .withSessions(session.get().stream().toList()),
                        grouping);
        context.print(
                () -> UsageView.json(answer),
                style -> UsageView.text(answer, context.invocation().terminals().out(), style));
        // A sum that lacks some sessions is wrong, not partial.
        return answer.value().timedOut()
                ? Exit.INCOMPLETE
                : context.exit(answer.coverage(), answer.value().sessions() > 0, false);
    }
}
