package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.text.Unicode;

/**
 * Truncates output as a last resort, when even one entry exceeds the budget. It never cuts a ref, a command or a
 * cursor.
 */
final class Truncation {
    private static final int SHORTEST_LINE = 32;

    private Truncation() {}

    /** Shortens the longest lines first, then leaves lines out from the top. */
    static String to(String text, int budget) {
        String result = text;
        for (int width = Math.min(budget, text.length());
                result.length() > budget && width >= SHORTEST_LINE;
                width = width * 9 / 10) {
            int most = width;
            result = text.lines().map(line -> shortened(line, most) + "\n").collect(joining());
        }
        while (result.length() > budget) {
            result = result.substring(result.indexOf('\n') + 1);
        }
        return result;
    }

    private static String shortened(String line, int width) {
        boolean command =
                line.startsWith("next: ") || line.startsWith("earlier: ") || line.contains("[precedent read ");
        return command || line.length() <= width ? line : line.substring(0, Unicode.boundary(line, width - 1)) + "…";
    }
}
