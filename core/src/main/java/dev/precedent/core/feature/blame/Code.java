package dev.precedent.core.feature.blame;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Lines of code without what a formatter changes: spacing, line breaks, quotes, commas, semicolons, round and curly
 * brackets, and the marker that starts a comment line.
 *
 * <p>The lines form one text, with a space on both sides of each word and operator. So a line that was wrapped or
 * joined is still a substring, and a substring never starts inside a word.
 */
final class Code {
    private static final String IGNORED = "'\"`,;(){}\\\uFEFF";
    private static final Pattern COMMENT_MARKER = Pattern.compile("\\s*(?://+|/\\*+|\\*+|#+)");

    private final String text;
    private final int[] starts;
    private final BitSet comments = new BitSet();

    Code(List<String> lines) {
        StringBuilder tokens = new StringBuilder(" ");
        starts = new int[lines.size() + 1];
        Matcher marker = COMMENT_MARKER.matcher("");
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            comments.set(index, marker.reset(line).lookingAt());
            appendTokens(line, comments.get(index) ? marker.end() : 0, tokens);
            starts[index + 1] = tokens.length() - 1;
        }
        text = tokens.toString();
    }

    private static void appendTokens(String line, int from, StringBuilder tokens) {
        for (int at = from; at < line.length(); at++) {
            char c = line.charAt(at);
            // A formatter pads the rules of a table.
            boolean padding = c == '-' && line.startsWith("---", at - 3);
            if (isInWord(c)) {
                tokens.append(c).append(at + 1 < line.length() && isInWord(line.charAt(at + 1)) ? "" : " ");
            } else if (!Character.isWhitespace(c) && IGNORED.indexOf(c) < 0 && !padding) {
                tokens.append(c).append(' ');
            }
        }
    }

    private static boolean isInWord(char c) {
        return c == '_' || Character.isLetterOrDigit(c);
    }

    /** Splits as git does, so that a lone carriage return starts no line. */
    static List<String> lines(String text) {
        List<String> lines = List.of(text.split("\n", -1));
        return lines.getLast().isEmpty() ? lines.subList(0, lines.size() - 1) : lines;
    }

    /** The number of letters and digits. */
    static int letters(String line) {
        return (int) line.chars().filter(Character::isLetterOrDigit).count();
    }

    String text() {
        return text;
    }

    int size() {
        return starts.length - 1;
    }

    /** The offset of the space before a line's first token. It is also that of the space after the line before. */
    int start(int line) {
        return starts[line];
    }

    /** The line whose tokens follow or surround an offset; the size if none does. */
    int lineAt(int offset) {
        int found = Arrays.binarySearch(starts, offset);
        int line = found >= 0 ? found : -found - 2;
        while (line < size() && starts[line + 1] == offset) {
            line++;
        }
        return line;
    }

    boolean isLineBreak(int offset) {
        return Arrays.binarySearch(starts, offset) >= 0;
    }

    String line(int line) {
        return text.substring(starts[line], starts[line + 1] + 1);
    }

    boolean isComment(int line) {
        return comments.get(line);
    }

    /** Equal for lines that differ only in format. */
    String key(int line) {
        return isComment(line) ? "#" + line(line) : line(line);
    }

    List<String> keys() {
        return IntStream.range(0, size()).mapToObj(this::key).toList();
    }
}
