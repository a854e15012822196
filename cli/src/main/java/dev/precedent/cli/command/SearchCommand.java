package dev.precedent.cli.command;

import dev.precedent.cli.render.SearchJson;
import dev.precedent.cli.render.SearchText;
import dev.precedent.core.evidence.Answer;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.search.SearchRequest;
import dev.precedent.core.search.SearchResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "search",
        description = {
            "Find passages by words or a question, best first.",
            "Words combine with AND; if no entry has them all, the best partial matches are shown.",
            "Three or more words that end in ? or open with why, how and the like are ranked on any of them.",
            "Also: \"exact phrase\", \"near words\"~5, OR, AND, NOT, (parentheses), prefix*. All else is text."
        },
        footer = {
            "",
            "Each hit starts with the ref to read; @N in it is the character where a far match lies.",
            "\"reply\" is how a prompt's exchange ended. \"injected\" counts matches in the agents' own instructions.",
            "To find an error, try --failed; to find a command, --tool shell.",
            "",
            "Examples:",
            "  precedent search retry backoff --project .",
            "  precedent search '\"connection refused\"' --failed --since 7d"
        })
final class SearchCommand extends Action {
    @Parameters(paramLabel = "WORDS", description = "With none, the entries that the filters select, newest first.")
    List<String> words = new ArrayList<>();

    @Option(names = "--limit", order = 1, paramLabel = "N", description = "How many hits (default: 10; 0 for all).")
    int limit = 10;

    @Option(names = "--order", order = 2, paramLabel = "ORDER", description = "relevance (default), oldest or newest.")
    String order = SearchRequest.Order.RELEVANCE.label();

    @Option(
            names = "--cursor",
            order = 3,
            paramLabel = "C",
            description = "The next page; pass the same words and filters.")
    @Nullable
    String cursor;

    @Option(names = "--all-words", order = 4, description = "Never fall back to partial matches.")
    boolean allWords;

    @Option(names = "--lucene", order = 5, description = "Use Lucene's classic syntax.")
    boolean lucene;

    @Option(names = "--explain", order = 6, description = "Show what each hit's score is made of.")
    boolean explain;

    @Mixin
    AnswerOptions options = new AnswerOptions();

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Override
    int run(Context context) {
        SearchRequest request = options.apply(
                SearchRequest.of(String.join(" ", words))
                        .with(context.filters(filters))
                        .with(
                                lucene
                                        ? SearchRequest.Syntax.LUCENE
                                        : allWords ? SearchRequest.Syntax.ALL_WORDS : SearchRequest.Syntax.FORGIVING)
                        .with(Labelled.parse(SearchRequest.Order.values(), "--order", order))
                        .page(limit, cursor),
                context);
        int budget = options.budget();
        Answer<SearchResult> answer = context.precedent().search(request);
        context.print(
                () -> SearchJson.of(answer, explain),
                style -> new SearchText(style, request, answer, explain).within(budget));
        return context.exit(
                answer.coverage(),
                !answer.value().hits().isEmpty(),
                answer.value().timedOut());
    }
}
