package dev.precedent.core.text;

import java.util.regex.Pattern;

/** Shortens a reply to its first statements, on one line. Redact it first, since this drops context. */
public final class ReplySummary {
    /** Sentences that open or announce a report, and say nothing of the work. */
    private static final Pattern FILLER = Pattern.compile(
            "(?i)(?:(?:all )?done|perfect|great|excellent|all set|summary|(?:summary of |key )?changes(?: made)?|here(?:'s| is) (?:a |the |what).*|let me .*|(?:all|everything)\\b.{0,40}\\b(?:pass(?:es|ed)?|compiles?)\\b.{0,30})[.!:]*");

    private static final Pattern CODE_BLOCK = Pattern.compile("(?s)```.*?(?:```|\\z)");
    private static final Pattern LIST_MARKER = Pattern.compile("^\\s*(?:[-*•]|\\d{1,2}[.)])\\s+");

    private ReplySummary() {}

    /** Ends at a paragraph or sentence once a third of the length is filled. */
    public static String of(String reply, int length) {
        String summary = "";
        for (String line : CODE_BLOCK.matcher(reply).replaceAll("…").lines().toList()) {
            if (line.isBlank() && isEnough(summary, length)) {
                break;
            }
            String plain = line.startsWith("#") || line.startsWith("|")
                    ? ""
                    : Headlines.of(LIST_MARKER.matcher(line).replaceFirst(""));
            for (Span span : Sentences.of(plain, new Span(0, plain.length()))) {
                String sentence = plain.substring(span.start(), span.end());
                if (!FILLER.matcher(sentence).matches()) {
                    String longer = summary.isEmpty()
                            ? sentence
                            : summary + (summary.matches(".*[.!?:;…。]") ? " " : "; ") + sentence;
                    if (longer.length() > length) {
                        return isEnough(summary, length) ? summary : Unicode.abbreviate(longer, length);
                    }
                    summary = longer;
                }
            }
        }
        return summary.isEmpty() ? Unicode.abbreviate(Headlines.of(reply), length) : summary;
    }

    /** A summary that ends in a colon has not yet said what it announces. */
    private static boolean isEnough(String summary, int length) {
        return summary.length() > length / 3 && !summary.endsWith(":");
    }
}
