package dev.precedent.cli.command;

import dev.precedent.cli.render.TrailView;
import dev.precedent.core.evidence.Answer;
import dev.precedent.core.search.SearchRequest;
import dev.precedent.core.search.TrailResult;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "trail",
        description = {
            "Follow a topic across sessions, oldest first.",
            "Shows its first and latest exchange, and between them those that weigh a choice."
        },
        footer = {"", "Example:", "  precedent trail retry backoff --project ."})
final class TrailCommand extends Action {
    @Parameters(paramLabel = "WORDS", description = "The topic, as for search.")
    List<String> words = new ArrayList<>();

    @Option(names = "--limit", order = 1, paramLabel = "N", description = "How many steps (default: 12; 0 for all).")
    int limit = 12;

    @Mixin
    AnswerOptions options = new AnswerOptions();

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Override
    int run(Context context) {
        SearchRequest request = options.apply(
                SearchRequest.of(String.join(" ", words))
                        .with(context.filters(filters))
                        .page(limit, null),
                context);
        int budget = options.budget();
        Answer<TrailResult> answer = context.precedent().trail(request);
        context.print(() -> TrailView.json(answer), style -> TrailView.text(answer, budget, style));
        return context.exit(
                answer.coverage(),
                !answer.value().steps().isEmpty(),
                answer.value().timedOut());
    }
}
