package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.SearchJson;
import dev.precedent.cli.render.SearchText;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.search.SearchRequest;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.model.Labelled;
import java.util.List;
import java.util.Optional;

final class SearchCommand extends Action {
    private static final int DEFAULT_LIMIT = 10;

    private final Flag<List<String>> words =
            flags.operands("WORDS", "With none, the entries that the filters select, newest first.");
    private final Flag<Optional<Integer>> limit = flags.optionalNumber(
            "--limit", "How many hits (default: 10, of which ranked text shows the best few; 0 for all).");
    private final Flag<String> order = flags.text(
            "--order", "ORDER", SearchRequest.Order.RELEVANCE.label(), "relevance (default), oldest or newest.");
    private final Flag<Optional<String>> cursor =
            flags.optionalText("--cursor", "C", "The next page; pass the same words and filters.");
    private final Flag<Boolean> allWords =
            flags.toggle("--all-words", "Only entries that hold every word; nothing is corrected.");
    private final Flag<Boolean> lucene = flags.toggle("--lucene", "Use Lucene's classic syntax.");
    private final Flag<Boolean> explain = flags.toggle("--explain", "Show what each hit's score is made of.");
    private final AnswerOptions options = new AnswerOptions(flags);
    private final FilterOptions filters = new FilterOptions(flags);

    @Override
    Help help() {
        return new Help("""
                Find passages by words or a question, best first.
                Plain words are ranked, not required: more of them, closer together, come first.
                Exact: "a phrase", "near words"~5, AND, OR, NOT, (parentheses), --all-words, and the orders by time.
                prefix* matches the start of a word. All else is text.
                """, """
                The best hits are marked > and shown in their exchanges; the others take a line each.
                Each line starts with the ref to read; @N in it is the character where a far passage lies.
                "later" marks a message that may reverse the hit. "injected" counts matches in the agents' own instructions.

                To find                  Add
                  an error               --failed
                  a command              --tool shell
                  what the person said   --role user

                Examples:
                  precedent search retry backoff --project .
                  precedent search '"connection refused"' --failed --since 7d
                """);
    }

    @Override
    int run(Context context) {
        SearchRequest request = options.apply(
                SearchRequest.of(String.join(" ", words.get()))
                        .with(context.filters(filters))
                        .with(
                                lucene.get()
                                        ? SearchRequest.Syntax.LUCENE
                                        : allWords.get()
                                                ? SearchRequest.Syntax.ALL_WORDS
                                                : SearchRequest.Syntax.FORGIVING)
                        .with(Labelled.parse(SearchRequest.Order.values(), "--order", order.get()))
                        .page(limit.get().orElse(DEFAULT_LIMIT), cursor.get().orElse(null)),
                context);
        int budget = options.budget();
        Answer<SearchResult> answer = context.precedent().search(request);
        context.print(
                () -> SearchJson.of(answer, explain.get()),
                style -> new SearchText(
                                style,
                                request,
                                answer,
                                explain.get(),
                                limit.get().isEmpty() && !explain.get())
                        .within(budget));
        return context.exit(
                answer.coverage(),
                !answer.value().hits().isEmpty(),
                answer.value().timedOut());
    }
}
