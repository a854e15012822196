package dev.precedent.cli.render;

import java.util.function.IntFunction;

/** Finds how many items of a list fit a budget of characters. */
final class PageFitter {
    private PageFitter() {}

    /** Renders as many items as fit, and truncates the text if even one does not. */
    static String fit(int items, int budget, IntFunction<String> render) {
        return Truncation.truncate(render.apply(maxFitting(items, budget, render)), budget);
    }

    /**
     * Returns the largest number of items whose text fits, but at least one if there are any.
     *
     * @param render renders the first n items
     */
    static int maxFitting(int items, int budget, IntFunction<String> render) {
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
