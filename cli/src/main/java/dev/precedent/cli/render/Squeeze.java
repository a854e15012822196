package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.text.Unicode;

/** The last resort for a budget that even one entry exceeds. */
final class Squeeze {
    private static final int SHORTEST_LINE = 32;

    private Squeeze() {}

    /** Shortens the longest lines first, so that each keeps its opening: the ref, the coverage, the next step. */
    static String to(String text, int budget) {
        String result = text;
        for (int width = budget; result.length() > budget && width >= SHORTEST_LINE; width = width * 9 / 10) {
            int most = width;
            result = text.lines()
                    .map(line ->
                            (line.length() <= most ? line : line.substring(0, Unicode.boundary(line, most - 1)) + "…")
                                    + "\n")
                    .collect(joining());
        }
        return result.length() <= budget ? result : result.substring(0, Unicode.boundary(result, budget - 1)) + "\n";
    }
}
