package dev.precedent.core.agent.adapter;

import java.util.List;

/** The lines of a file from the first that an edit changed to the last, before and after the edit. */
public record ChangedLines(List<String> before, List<String> after) {
    /** Compares two versions of a whole file. */
    public static ChangedLines between(List<String> before, List<String> after) {
        int shorter = Math.min(before.size(), after.size());
        int head = 0;
        while (head < shorter && before.get(head).equals(after.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter
                && before.reversed().get(tail).equals(after.reversed().get(tail))) {
            tail++;
        }
        return new ChangedLines(before.subList(head, before.size() - tail), after.subList(head, after.size() - tail));
    }
}
