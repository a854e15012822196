package dev.precedent.core.feature.grep;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Budget;
import dev.precedent.core.request.Caller;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

@Help(
        description = """
        Find a pattern in every entry of any role.
        Patterns are RE2's, matched a line at a time. Newest sessions come first.
        The text shows identical lines once, with a count. JSON and -c count every match.
        """,
        footer = """
        Example:
          precedent grep -i 'timeout after \\d+s' --project .
        """,
        tool =
                "Find an exact string or regular expression in all entries, such as an error message or an id. Filters as in search.")
public record GrepRequest(
        @Param(
                positional = true,
                required = true,
                label = "PATTERN",
                help = "A regular expression.",
                hint = "RE2, matched a line at a time")
        String pattern,

        Filters filters,

        @Param(aliases = "-F", help = "The pattern is plain text.")
        boolean fixedStrings,

        @Param(aliases = "-i", help = "Ignore case.") boolean ignoreCase,

        @Param(aliases = "-w", listed = false, help = "Match whole words only.")
        boolean wordRegexp,

        @Param(
                name = "count",
                aliases = {"-c", "-l", "--files-with-matches"},
                help = "List the sessions, each with its count.",
                hint = "Only counts by session")
        boolean countsOnly,

        @Param(aliases = "-C", defaultValue = "0", help = "Lines of the entry on either side of a match.")
        int context,

        @Param(aliases = "-m", defaultValue = "0", listed = false, help = "The most matches in one session.")
        int maxCount,

        @Param(listed = false, help = "Scan the original records, not their decoded text.")
        boolean raw,

        @Param(name = "limit", help = "How many matches (default: what fits --max-chars, or 100 in JSON; 0 for all).")
        @Nullable
        Integer givenLimit,

        @Param(name = "cursor", label = "C", help = "The next page; pass the same pattern and filters.") @Nullable
        String givenCursor,

        // Accepted because grep users type it. A ref always holds the line number.
        @Param(aliases = "-n", listed = false) boolean lineNumber,

        @Param(listed = false) Budget budget,
        Caller caller)
        implements QueryRequest<GrepResult> {

    private static final int JSON_LIMIT = 100;

    /** Text output fetches more matches than it can print, since it shows identical ones once. */
    private static final int TEXT_LIMIT = 500;

    @Override
    public GrepResult run(QueryContext query) throws IOException {
        return new Grep(query, this).run();
    }

    /** The maximum number of matches, or of sessions with {@code --count}; 0 for all. */
    int limit() {
        return requireNonNullElse(givenLimit, caller.wantsText() ? TEXT_LIMIT : JSON_LIMIT);
    }

    @Nullable
    GrepCursor cursor() {
        return givenCursor == null ? null : GrepCursor.parse(givenCursor, pattern);
    }
}
