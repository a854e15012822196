package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.TrailView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.search.SearchRequest;
import dev.precedent.core.feature.search.TrailResult;
import java.util.List;

final class TrailCommand extends Action {
    private final Flag<List<String>> words = flags.operands("WORDS", "The topic, as for search.");
    private final Flag<Integer> limit = flags.number("--limit", 12, "How many steps (default: 12; 0 for all).");
    private final AnswerOptions options = new AnswerOptions(flags);
    private final FilterOptions filters = new FilterOptions(flags);

    @Override
    Help help() {
        return new Help("""
                Follow a topic across sessions, oldest first.
                Shows its first and latest exchange, and between them those that weigh a choice.
                """, """
                Example:
                  precedent trail retry backoff --project .
                """);
    }

    @Override
    int run(Context context) {
        SearchRequest request = options.apply(
                SearchRequest.of(String.join(" ", words.get()))
                        .with(context.filters(filters))
                        .page(limit.get(), null),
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
