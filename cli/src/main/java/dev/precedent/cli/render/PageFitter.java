package dev.precedent.cli.render;

import java.util.function.IntFunction;

/** Finds how many items of a list fit a budget of characters. */
final class PageFitter {
    private PageFitter() {}

    /**
     * The most items whose text fits, and one even if it does not.
     *
     * @param render gives the text for the first so many items
     */
    static int most(int items, int budget, IntFunction<String> render) {
        int fitting = Math.min(1, items);
        int tooMany = items + 1;
        for (int count = items; tooMany - fitting > 1; count = (fitting + tooMany) / 2) {
            if (render.apply(count).length() <= budget) {
                fitting = count;
            } else {
                tooMany = count;
            }
        }
        return fitting;
    }
}
