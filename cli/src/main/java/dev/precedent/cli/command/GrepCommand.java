package dev.precedent.cli.command;

import dev.precedent.cli.render.GrepView;
import dev.precedent.core.evidence.Answer;
import dev.precedent.core.grep.GrepRequest;
import dev.precedent.core.grep.GrepResult;
import java.util.EnumSet;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "grep",
        description = {
            "Find a pattern in every entry of any role.",
            "Patterns are RE2's, matched a line at a time. Newest sessions come first."
        },
        footer = {"", "Example:", "  precedent grep -i 'timeout after \\d+s' --project ."})
final class GrepCommand extends Action {
    @Parameters(paramLabel = "PATTERN", description = "A regular expression.")
    String pattern = "";

    @Option(
            names = {"-F", "--fixed-strings"},
            order = 1,
            description = "The pattern is plain text.")
    boolean fixed;

    @Option(
            names = {"-i", "--ignore-case"},
            order = 2,
            description = "Ignore case.")
    boolean ignoreCase;

    @Option(
            names = {"-w", "--word-regexp"},
            order = 3,
            description = "Match whole words only.")
    boolean wholeWords;

    @Option(
            names = {"-l", "--files-with-matches", "-c", "--count"},
            order = 4,
            description = "List the sessions, each with its count.")
    boolean sessions;

    @Option(
            names = {"-C", "--context"},
            order = 5,
            paramLabel = "N",
            description = "Lines of the entry on either side of a match.")
    int around;

    @Option(
            names = {"-m", "--max-count"},
            order = 6,
            paramLabel = "N",
            description = "The most matches in one session.")
    int perSession;

    @Option(names = "--raw", order = 7, description = "Scan the original records, not their decoded text.")
    boolean raw;

    @Option(names = "--limit", order = 8, paramLabel = "N", description = "How many matches (default: 100; 0 for all).")
    int limit = 100;

    /** Typed from habit. Refs always hold the line. */
    @Option(
            names = {"-n", "--line-number"},
            hidden = true)
    boolean lineNumbers;

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Override
    int run(Context context) {
        Set<GrepRequest.Flag> flags = EnumSet.allOf(GrepRequest.Flag.class);
        flags.removeIf(flag -> switch (flag) {
            case FIXED -> !fixed;
            case IGNORE_CASE -> !ignoreCase;
            case WHOLE_WORDS -> !wholeWords;
            case RAW -> !raw;
            case SESSIONS -> !sessions;
        });
        GrepRequest request = new GrepRequest(pattern, context.filters(filters), flags, around, perSession, limit);
        Answer<GrepResult> answer = context.precedent().grep(request);
        context.print(() -> GrepView.json(answer, request), style -> GrepView.text(answer, request, style));
        return context.exit(
                answer.coverage(),
                !answer.value().sessions().isEmpty(),
                answer.value().timedOut());
    }
}
