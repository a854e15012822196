package dev.precedent.core.feature.grep;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.precedent.core.model.Limits;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.RegexLimits;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.redact.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A pattern, matched a line at a time. RE2 is linear but slow, so lines without a required literal are skipped. */
public final class LinePattern {
    private static final int MAX_MARKS = 8;
    private static final String WORD = "\\pL\\pN\\pM_";

    /** A line that matches, without its newline. */
    public record Line(Span span, List<Span> marks) {}

    private final Pattern pattern;
    private final Redactor redactor;

    /** An anchored pattern may match next to a redacted range although it does not match the whole line. */
    private final boolean anchored;

    private final boolean wholeWords;
    private final boolean caseless;
    private final List<String> literals;

    /** Redacted text is never matched, so that a pattern cannot be used to guess a secret. */
    public LinePattern(String input, boolean fixed, boolean ignoreCase, boolean wholeWords, Redactor redactor) {
        this.redactor = redactor;
        if (input.length() > Limits.QUERY_CHARACTERS) {
            throw PrecedentException.limit(
                    "The pattern is over the limit of %d characters.".formatted(Limits.QUERY_CHARACTERS));
        }
        String expression = fixed ? Pattern.quote(input) : input;
        RegexLimits.check(expression);
        this.wholeWords = wholeWords;
        try {
            Pattern.compile(expression);
            String unicode = withUnicodeClasses(expression);
            pattern = Pattern.compile(
                    wholeWords ? "(?:^|[^" + WORD + "])(" + unicode + ")(?:$|[^" + WORD + "])" : unicode,
                    ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
        } catch (PatternSyntaxException | StackOverflowError e) {
            throw new PrecedentException(
                    PrecedentException.Kind.USAGE,
                    spell ->
                            "Not a valid pattern: %s. The syntax is RE2's, without look-around or back-references; %s searches for plain text."
                                    .formatted(
                                            e instanceof PatternSyntaxException syntax
                                                    ? syntax.getDescription() + " in " + syntax.getPattern()
                                                    : "nested too deeply",
                                            spell.apply("fixed_strings")),
                    e);
        }
        anchored = wholeWords || expression.matches("(?s).*(?:[$^]|\\\\[bBAz]).*");
        caseless = ignoreCase || expression.matches("(?s).*\\(\\?[a-zA-Z]*i.*");
        literals = RequiredLiterals.of(expression).stream()
                .map(literal -> caseless ? literal.toLowerCase(Locale.ROOT) : literal)
                .toList();
    }

    /** Makes {@code \w}, {@code \d} and {@code \s} match Unicode, as in ripgrep. In RE2 they match only ASCII. */
    private static String withUnicodeClasses(String expression) {
        StringBuilder result = new StringBuilder();
        for (int at = 0; at < expression.length(); ) {
            int end = expression.charAt(at) == '['
                    ? RequiredLiterals.endOfClass(expression, at)
                    : at + (expression.charAt(at) == '\\' ? 2 : 1);
            String item = expression.substring(at, Math.min(end, expression.length()));
            result.append(
                    switch (item) {
                        case "\\w" -> "[" + WORD + "]";
                        case "\\W" -> "[^" + WORD + "]";
                        case "\\d" -> "\\p{Nd}";
                        case "\\s" -> "[\\s\\pZ]";
                        case "\\S" -> "[^\\s\\pZ]";
                        default ->
                            item.startsWith("[") && !item.contains("\\\\") && !item.contains("\\w-")
                                    ? item.replace("\\w", WORD)
                                    : item;
                    });
            at = end;
        }
        return expression.contains("\\Q") ? expression : result.toString();
    }

    /** Literals of which every match contains one, ignoring case; empty if none are known. */
    List<String> literals() {
        return literals;
    }

    public List<Line> lines(String text, int limit) {
        return lines(text, new Span(0, text.length()), limit);
    }

    /** Returns the first {@code limit} matching lines in a range of whole lines. */
    public List<Line> lines(String text, Span within, int limit) {
        if (!mayMatch(text)) {
            return List.of();
        }
        List<Line> lines = new ArrayList<>();
        for (int start = within.start(); lines.size() < limit && (start < within.end() || start == within.start()); ) {
            int newline = text.indexOf('\n', start);
            int end = newline < 0 ? text.length() : newline;
            String line = text.substring(start, end);
            boolean possible = (line.length() == text.length() || mayMatch(line))
                    && (anchored || pattern.matcher(line).find());
            List<Span> marks = new ArrayList<>();
            for (Span unmasked : possible ? redactor.unmasked(text, new Span(start, end)) : List.<Span>of()) {
                if (marks.isEmpty() || unmasked.start() - marks.getFirst().start() < Grep.WIDTH) {
                    String piece = text.substring(unmasked.start(), unmasked.end());
                    marks.addAll(mayMatch(piece) ? marks(piece, unmasked.start()) : List.of());
                }
            }
            if (!marks.isEmpty()) {
                lines.add(new Line(new Span(start, end), marks));
            }
            start = end + 1;
        }
        return lines;
    }

    private boolean mayMatch(String text) {
        String folded = caseless && !literals.isEmpty() ? text.toLowerCase(Locale.ROOT) : text;
        for (String literal : literals) {
            if (folded.contains(literal)) {
                return true;
            }
        }
        return literals.isEmpty();
    }

    private List<Span> marks(String line, int base) {
        List<Span> marks = new ArrayList<>();
        int group = wholeWords ? 1 : 0;
        Matcher matcher = pattern.matcher(line);
        for (boolean found = matcher.find(); found && marks.size() < MAX_MARKS; ) {
            marks.add(new Span(base + matcher.start(group), base + matcher.end(group)));
            if (matcher.end() - (marks.getFirst().start() - base) > Grep.WIDTH) {
                break;
            }
            // The character after one word may also be the one before the next.
            found = (wholeWords && matcher.end(1) > matcher.start(1)) ? matcher.find(matcher.end(1)) : matcher.find();
        }
        return marks;
    }
}
