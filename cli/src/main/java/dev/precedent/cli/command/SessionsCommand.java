package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.SessionDetailView;
import dev.precedent.cli.render.SessionsView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.sessions.Importance;
import dev.precedent.core.feature.sessions.MetaCondition;
import dev.precedent.core.feature.sessions.SessionDetail;
import dev.precedent.core.feature.sessions.SessionList;
import dev.precedent.core.feature.sessions.SessionsCursor;
import dev.precedent.core.feature.sessions.SessionsRequest;
import dev.precedent.core.model.Labelled;
import java.util.List;
import java.util.Optional;

final class SessionsCommand extends Action {
    private static final int DEFAULT_LIMIT = 20;

    private final Flag<Optional<String>> session =
            flags.optionalOperand("SESSION", "A key, an id, a prefix of either, or a title.");
    private final Flag<String> title = flags.text("--title", "WORDS", "", "Words in the title.");
    private final Flag<String> sort =
            flags.text("--sort", "ORDER", SessionsRequest.Sort.RECENT.label(), "recent (default) or importance.");
    private final Flag<String> least = flags.text(
            "--min-importance", "TIER", Importance.TRIVIAL.label(), "trivial, light, moderate, substantive or heavy.");
    private final Flag<List<String>> meta =
            flags.texts("--meta", "EXPR", "TYPE[INDEX].PATH=VALUE over the records' own fields; repeatable.");
    private final Flag<Boolean> live = flags.toggle("--live", "Sessions at work now.");
    private final Flag<Optional<Integer>> limit = flags.optionalNumber("--limit", "How many (default: 20; 0 for all).");
    private final Flag<Optional<String>> cursor =
            flags.optionalText("--cursor", "C", "The next page; pass the same filters.");
    private final BudgetOption budget = new BudgetOption(flags);
    private final FilterOptions filters = new FilterOptions(flags);

    @Override
    Help help() {
        return new Help("List sessions, newest first, or show all that is known of one.", """
                Examples:
                  precedent sessions --project . --sort importance
                  precedent sessions --meta 'wake[-1].meta.by=ci' --live
                """);
    }

    @Override
    int run(Context context) {
        int characters = budget.unlessGiven(limit.get());
        if (session.get().isPresent()) {
            Answer<SessionDetail> answer =
                    context.precedent().session(session.get().orElseThrow());
            context.print(
                    () -> SessionDetailView.json(answer), style -> SessionDetailView.text(answer, characters, style));
            return context.exit(answer.coverage());
        }
        Answer<SessionList> answer = context.precedent()
                .sessions(new SessionsRequest(
                        context.filters(filters),
                        title.get(),
                        Labelled.parse(SessionsRequest.Sort.values(), "--sort", sort.get()),
                        Labelled.parse(Importance.values(), "--min-importance", least.get()),
                        meta.get().stream().map(MetaCondition::parse).toList(),
                        live.get(),
                        !context.options().json(),
                        limit.get().orElse(DEFAULT_LIMIT),
                        cursor.get().map(SessionsCursor::parse).orElse(null)));
        context.print(() -> SessionsView.json(answer), style -> SessionsView.text(answer, characters, style));
        return context.exit(
                answer.coverage(), answer.value().total() > 0, answer.value().timedOut());
    }
}
