package dev.precedent.core.model;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rejects patterns whose nested counted repeats could fill the heap when an engine expands them. */
public final class RegexLimits {
    private static final int MAX_ITEMS = 50_000;
    private static final Pattern TOKEN =
            Pattern.compile("(?s)\\{(\\d*+),?(\\d*+)}|\\\\.|\\[(?:\\\\.|[^\\]\\\\]){0,500}+]|.");

    private RegexLimits() {}

    public static void check(String expression) {
        // The expanded sizes of the open groups around this one, of this group so far, and of its last item.
        Deque<Double> enclosing = new ArrayDeque<>();
        double size = 0;
        double last = 0;
        for (Matcher token = TOKEN.matcher(expression); token.find(); ) {
            if (token.group().equals("(")) {
                enclosing.push(size);
                size = 0;
            } else if (token.group().equals(")") && !enclosing.isEmpty()) {
                last = size;
                size += enclosing.pop();
            } else if (token.group(1) != null) {
                double count = Math.max(
                        1,
                        Math.max(Double.parseDouble("0" + token.group(1)), Double.parseDouble("0" + token.group(2))));
                size += last * (count - 1);
                last *= count;
            } else {
                last = "*+?".contains(token.group()) ? last : 1;
                size++;
            }
            if (size > MAX_ITEMS) {
                throw PrecedentException.limit(
                        "The pattern's counted repeats multiply to over %d. Use + or * instead.".formatted(MAX_ITEMS));
            }
        }
    }
}
