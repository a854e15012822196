package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.GrepJson;
import dev.precedent.cli.render.GrepText;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.grep.GrepCursor;
import dev.precedent.core.feature.grep.GrepRequest;
import dev.precedent.core.feature.grep.GrepResult;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

final class GrepCommand extends Action {
    /** The text looks at more matches than it can print, since many may be identical. */
    private static final int MOST_FOLDED = 500;

    private final Flag<String> pattern = flags.operand("PATTERN", "A regular expression.");
    private final Flag<Boolean> fixed = flags.toggle("-F --fixed-strings", "The pattern is plain text.");
    private final Flag<Boolean> ignoreCase = flags.toggle("-i --ignore-case", "Ignore case.");
    private final Flag<Boolean> wholeWords = flags.toggle("-w --word-regexp", "Match whole words only.");
    private final Flag<Boolean> sessions =
            flags.toggle("-l --files-with-matches -c --count", "List the sessions, each with its count.");
    private final Flag<Integer> around =
            flags.number("-C --context", 0, "Lines of the entry on either side of a match.");
    private final Flag<Integer> perSession = flags.number("-m --max-count", 0, "The most matches in one session.");
    private final Flag<Boolean> raw = flags.toggle("--raw", "Scan the original records, not their decoded text.");
    private final Flag<Optional<Integer>> limit = flags.optionalNumber(
            "--limit", "How many matches (default: what fits --max-chars, or 100 in JSON; 0 for all).");
    private final Flag<Optional<String>> cursor =
            flags.optionalText("--cursor", "C", "The next page; pass the same pattern and filters.");
    private final BudgetOption budget = new BudgetOption(flags);

    private final FilterOptions filters = new FilterOptions(flags);

    GrepCommand() {
        // Typed from habit. Refs always hold the line.
        flags.toggle("-n --line-number", "");
    }

    @Override
    Help help() {
        return new Help("""
                Find a pattern in every entry of any role.
                Patterns are RE2's, matched a line at a time. Newest sessions come first.
                The text shows identical lines once, with a count. JSON and -c count every match.
                """, """
                Example:
                  precedent grep -i 'timeout after \\d+s' --project .
                """);
    }

    @Override
    int run(Context context) {
        Set<GrepRequest.Flag> chosen = EnumSet.allOf(GrepRequest.Flag.class);
        chosen.removeIf(flag -> switch (flag) {
            case FIXED -> !fixed.get();
            case IGNORE_CASE -> !ignoreCase.get();
            case WHOLE_WORDS -> !wholeWords.get();
            case RAW -> !raw.get();
            case SESSIONS -> !sessions.get();
        });
        GrepRequest request = new GrepRequest(
                pattern.get(),
                context.filters(filters),
                chosen,
                around.get(),
                perSession.get(),
                limit.get().orElse(context.options().json() ? GrepRequest.DEFAULT_LIMIT : MOST_FOLDED),
                cursor.get()
                        .map(typed -> GrepCursor.parse(typed, pattern.get()))
                        .orElse(null));
        int characters = budget.unlessGiven(limit.get());
        Answer<GrepResult> answer = context.precedent().grep(request);
        context.print(
                () -> GrepJson.of(answer, request), style -> new GrepText(style, request, answer).within(characters));
        return context.exit(
                answer.coverage(),
                !answer.value().sessions().isEmpty(),
                answer.value().timedOut());
    }
}
