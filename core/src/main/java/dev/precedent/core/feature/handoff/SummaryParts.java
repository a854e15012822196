package dev.precedent.core.feature.handoff;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;

/** An agent's summary, split into its sections about what remains to be done, the next step first, and all the others. */
record SummaryParts(String next, String rest) {
    /** A Markdown heading, a numbered title, a line that is only a label, or a tag. */
    private static final Pattern HEADING = Pattern.compile(
            "#{1,6} .{1,80}|(?:\\d{1,2}\\. )?\\*{0,2}\\p{Lu}[^\\n:.]{2,70}(?::\\*{0,2}|\\*\\*:?)|\\s*<[a-z_]+>");

    private static final Pattern NEXT_STEP = Pattern.compile("(?i)next[ _](?:step|action)");
    private static final Pattern REMAINING = Pattern.compile(
            NEXT_STEP
                    + "|pending|remain|to-?do|in progress|blocked|outstanding|still|not (?:yet )?done|current[ _](?:work|plan|task)|task_state|immediate");

    static SummaryParts of(String summary) {
        Deque<StringBuilder> next = new ArrayDeque<>();
        StringBuilder rest = new StringBuilder();
        StringBuilder current = rest;
        int openLevel = Integer.MAX_VALUE;
        for (String line : summary.replaceFirst("(?s)\\A\\s*(?:<analysis>|Analysis:).*?(?:</analysis>|\\nSummary:)", "")
                .lines()
                .map(String::stripTrailing)
                .toList()) {
            if (HEADING.matcher(line).matches() && level(line) <= openLevel) {
                boolean remaining = REMAINING.matcher(line).find();
                openLevel = remaining ? level(line) : Integer.MAX_VALUE;
                current = remaining ? new StringBuilder() : rest;
                if (NEXT_STEP.matcher(line).find()) {
                    next.addFirst(current);
                } else if (remaining) {
                    next.addLast(current);
                }
            }
            current.append(line).append('\n');
        }
        return new SummaryParts(String.join("", next), rest.toString());
    }

    /** A section lasts until a heading whose level is no greater than its own. */
    private static int level(String heading) {
        if (heading.startsWith("#")) {
            return heading.indexOf(' ');
        }
        return Character.isDigit(heading.charAt(0)) || heading.endsWith(">") ? 7 : 8;
    }
}
