package dev.precedent.core.feature.excerpt;

import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the error in the output of a call that failed. */
public final class ErrorLocator {
    private static final int LONG_TAIL = 32_000;

    private static final int SHORT_TAIL = 1500;

    /** Only this many characters at the start of a line are matched. */
    private static final int MAX_LINE_PREFIX = 300;

    private static final Pattern CAUSE = Pattern.compile(
            "\\w(?:Error|Exception)\\b[:(\\])]|(?i:\\b(?:error|fatal|panic)(?:\\[\\w+\\]| [A-Z]+\\d+)?:)|\\bpanicked at\\b|^E {2,}\\S|^\\W*ERROR\\b");

    /** These phrases are as common in warnings as in errors. */
    private static final Pattern POSSIBLE_CAUSE =
            Pattern.compile("(?i)not found|no such file|permission denied|connection refused|timed out");

    /** How compilers and test runners open a message. */
    private static final Pattern SOURCE_POSITION = Pattern.compile("^\\s*\\S+\\.\\w{1,4}:\\d+(?::\\d+)?: \\S");

    private static final int MAX_CAUSES = 8;

    private static final Pattern FAILURE_WORD = Pattern.compile(
            "(?i)\\b(?:errors?|err|fail|failed|failure|cannot|denied|refused|unable|invalid|expected)\\b");

    /** Lines that a build tool prints after the error, which only report that there was one. */
    private static final Pattern STATUS_LINE = Pattern.compile(
            "(?i)\\bexit(?:ed)?(?: with)?(?: exit)? (?:code|status)|could not compile|aborting due to|\\] Error \\d+$|\\b(?:0|no) (?:errors|fail)"
                    + "|complete log of this run|\\[Help \\d\\]|re-run maven|for more information|^\\W*ERROR\\W*$");

    /** A pattern to look for in the lines within {@code maxDistance} characters of the end. */
    private record Rule(Pattern pattern, int maxDistance) {}

    /** Tried in order, the most reliable first. */
    private static final List<Rule> RULES = List.of(
            new Rule(CAUSE, SHORT_TAIL),
            new Rule(POSSIBLE_CAUSE, SHORT_TAIL),
            new Rule(CAUSE, LONG_TAIL),
            new Rule(FAILURE_WORD, SHORT_TAIL),
            new Rule(POSSIBLE_CAUSE, LONG_TAIL),
            new Rule(FAILURE_WORD, LONG_TAIL));

    private ErrorLocator() {}

    /** Returns about {@code length} characters from the last line that names a cause, or else the end of the output. */
    public static Span find(String text, int length) {
        if (text.length() <= length) {
            return new Span(0, text.length());
        }
        int line = -1;
        for (int i = 0; line < 0 && i < RULES.size(); i++) {
            line = lastLine(text, RULES.get(i));
        }
        int end = Unicode.boundary(text, text.length() - length);
        if (line >= 0 && line <= end) {
            return TextBoundaries.from(text, line, length);
        }
        int lineBreak = text.indexOf('\n', end);
        boolean nearby = lineBreak >= 0 && lineBreak < (line < 0 ? end + length / 2 : line);
        return new Span(nearby ? lineBreak + 1 : end, text.length());
    }

    /** The lines near the end that may name the cause, the most likely first. */
    public static List<String> causes(String text) {
        List<String> lines = text.substring(Math.max(0, text.length() - LONG_TAIL))
                .lines()
                .map(line -> line.substring(0, Math.min(line.length(), MAX_LINE_PREFIX)))
                .toList();
        return Stream.of(CAUSE, POSSIBLE_CAUSE, SOURCE_POSITION, FAILURE_WORD)
                .flatMap(pattern -> lines.stream()
                        .filter(line -> pattern.matcher(line).find()
                                && !STATUS_LINE.matcher(line).find()))
                .limit(MAX_CAUSES)
                .toList();
    }

    private static int lastLine(String text, Rule rule) {
        for (int end = text.length(); end > 0 && text.length() - end < rule.maxDistance(); ) {
            int start = text.lastIndexOf('\n', end - 1) + 1;
            String line = text.substring(start, Math.min(end, start + MAX_LINE_PREFIX));
            if (rule.pattern().matcher(line).find()
                    && !STATUS_LINE.matcher(line).find()) {
                return start;
            }
            end = start - 1;
        }
        return -1;
    }
}
