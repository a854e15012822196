package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.text.Unicode;

/** The fallback for when even one entry exceeds the budget. It never cuts a ref, a command or a cursor. */
final class Truncation {
    private static final int MIN_LINE_WIDTH = 32;

    private Truncation() {}

    /** Shortens the longest lines first, then leaves lines out from the top. */
    static String truncate(String text, int budget) {
        String result = text;
        for (int width = Math.min(budget, text.length());
                result.length() > budget && width >= MIN_LINE_WIDTH;
                width = width * 9 / 10) {
            int maxWidth = width;
            result = text.lines().map(line -> shortened(line, maxWidth) + "\n").collect(joining());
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
