package dev.precedent.core.feature.search;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.query.Vocabulary;
import dev.precedent.core.feature.search.ranking.Candidate;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Budget;
import dev.precedent.core.request.Caller;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.request.TeamSwitch;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Find passages by words or a question, best first.
        Plain words are ranked, not required: more of them, closer together, come first.
        Exact: "a phrase", "near words"~5, AND, OR, NOT, (parentheses), --all-words, and the orders by time.
        prefix* matches the start of a word. All else is text.
        """, footer = """
        The best hits are marked > and shown in their exchanges; the others take a line each.
        Each line starts with the ref to read; @N in it is the passage's offset in a long entry.
        "later" marks a message that may reverse the hit. "injected" counts matches in the agents' own instructions.

        To find                  Add
          an error               --failed
          a command              --tool shell
          what the person said   --role user

        Examples:
          precedent search retry backoff --project .
          precedent search '"connection refused"' --failed --since 7d
        """, tool = """
        Find what was said, decided or done in past coding-agent sessions. Give 3-6 keywords or a question. The best \
        hits come with their exchange, to answer from. For an error add failed; for a command, tool=shell; for the \
        person's words, role=user. No match proves nothing unless coverage is complete.""")
public record SearchRequest(
        @Param(
                positional = true,
                label = "WORDS",
                help = "With none, the entries that the filters select, newest first.",
                hint = "Words, ranked. Exact: \"a phrase\", AND, OR, NOT. Empty lists the newest entries")
        List<String> query,

        Filters filters,

        @Param(
                name = "limit",
                help = "How many hits (default: 10, of which ranked text shows the best few; 0 for all).")
        @Nullable
        Integer givenLimit,

        @Param(
                label = "ORDER",
                defaultValue = "relevance",
                help = "relevance (default), oldest or newest.",
                hint = "relevance, oldest, newest")
        Order order,

        @Param(label = "C", help = "The next page; pass the same words and filters.") @Nullable
        String cursor,

        @Param(help = "Only entries that hold every word; nothing is corrected.", hint = "Require every word")
        boolean allWords,

        @Param(listed = false, help = "Use Lucene's classic syntax.")
        boolean lucene,

        @Param(listed = false, help = "Show what each hit's score is made of.")
        boolean explain,

        @Param(listed = false, help = SearchRequest.INCLUDE_CURRENT)
        boolean includeCurrent,

        TeamSwitch team,
        Budget budget,
        Caller caller)
        implements QueryRequest<SearchResult> {

    static final String INCLUDE_CURRENT = "Also search the calling session's own recent turns.";
    private static final int DEFAULT_LIMIT = 10;

    public enum Order implements Labelled {
        RELEVANCE,
        OLDEST,
        NEWEST;

        Comparator<Candidate> comparator() {
            return switch (this) {
                case RELEVANCE -> Candidate.BEST_FIRST;
                case OLDEST -> Candidate.OLDEST_FIRST;
                case NEWEST -> Candidate.OLDEST_FIRST.reversed();
            };
        }
    }

    enum Syntax {
        /** Plain words are ranked, and none of them is required. */
        FORGIVING,
        ALL_WORDS,
        LUCENE
    }

    @Override
    public boolean includesTeam() {
        return team.on();
    }

    @Override
    public SearchResult run(QueryContext context) throws IOException {
        return new Search(context.history(), context.scope(), context.excerpts(), this, context.deadline()).run();
    }

    public String words() {
        return String.join(" ", query);
    }

    /** Lucene's syntax is parsed later, for each field, so here it has no words. */
    ParsedQuery parse(Vocabulary vocabulary) {
        return ParsedQuery.parse(syntax() == Syntax.LUCENE ? "" : words(), vocabulary);
    }

    SearchRequest withWords(String words) {
        return new SearchRequest(
                List.of(words),
                filters,
                givenLimit,
                order,
                cursor,
                allWords,
                lucene,
                explain,
                includeCurrent,
                team,
                budget,
                caller);
    }

    /** With no words there is no relevance, so a listing is newest first. */
    public Order effectiveOrder() {
        return order == Order.RELEVANCE && words().isBlank() ? Order.NEWEST : order;
    }

    int limit() {
        return requireNonNullElse(givenLimit, DEFAULT_LIMIT);
    }

    Syntax syntax() {
        return lucene ? Syntax.LUCENE : allWords ? Syntax.ALL_WORDS : Syntax.FORGIVING;
    }

    /** The sessions whose recent turns are left out, by agent. */
    Map<String, String> callers() {
        return includeCurrent ? Map.of() : caller.sessions();
    }
}
