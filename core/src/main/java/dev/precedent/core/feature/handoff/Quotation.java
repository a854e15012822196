package dev.precedent.core.feature.handoff;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.precedent.core.text.Sentences;
import dev.precedent.core.text.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** Redacted text that can be shortened by leaving out its least useful sentences. Immutable. */
public final class Quotation {
    private static final String GAP = "[…]";
    private static final Pattern HEADING = Pattern.compile("#{1,6} |\\*\\*[^*\\n]+\\*\\*:?$|\\d{1,2}[.)] ");

    /** Such a sentence counts as near an end of its message, wherever it is. */
    private static final Pattern NAMES_WORK =
            Pattern.compile("(?i)/(?:issues|pull)/\\d|\\b(?:next steps?|remaining|not yet|still (?:needs?|open|fail))");

    private static final int NEAR_END = 100;

    /** The opening of a plan gives its reason, and is worth as much as its headings. */
    private static final int OPENING_SENTENCES = 4;

    private final String text;
    private final List<Span> mostUsefulFirst;

    private Quotation(String text, List<Span> mostUsefulFirst) {
        this.text = text;
        this.mostUsefulFirst = mostUsefulFirst;
    }

    static Quotation whole(String text) {
        return new Quotation(text, List.of(new Span(0, text.length())));
    }

    /** For a list or a log, of which the start is kept. */
    static Quotation keepingStart(String text) {
        return new Quotation(text, sentences(text));
    }

    /** For a message, which tends to open with its subject and to close with what it asks for. */
    static Quotation keepingEnds(String text) {
        List<Span> sentences = sentences(text);
        return new Quotation(text, sorted(sentences, sentence -> {
            int fromEnd = Math.min(sentence.start(), text.length() - sentence.end());
            return NAMES_WORK
                            .matcher(text)
                            .region(sentence.start(), sentence.end())
                            .find()
                    ? Math.min(fromEnd, NEAR_END)
                    : fromEnd;
        }));
    }

    /** For a plan: its opening, headings, numbered steps and last sentence, then the first sentence under each, then the second, and so on. */
    static Quotation keepingOutline(String text) {
        List<Span> sentences = sentences(text);
        Map<Span, Integer> depths = new HashMap<>();
        int depth = 0;
        boolean inCode = false;
        for (Span sentence : sentences) {
            boolean fence = text.startsWith("```", sentence.start());
            inCode ^= fence;
            if (inCode || fence) {
                depths.put(sentence, Integer.MAX_VALUE);
            } else {
                boolean heading = HEADING.matcher(text)
                        .region(sentence.start(), sentence.end())
                        .lookingAt();
                depth = heading || depths.size() < OPENING_SENTENCES ? 0 : depth + 1;
                depths.put(sentence, sentence.equals(sentences.getLast()) ? 0 : depth);
            }
        }
        return new Quotation(text, sorted(sentences, sentence -> requireNonNull(depths.get(sentence))));
    }

    private static List<Span> sentences(String text) {
        return Sentences.of(text, new Span(0, text.length()));
    }

    private static List<Span> sorted(List<Span> sentences, ToIntFunction<Span> rank) {
        return sentences.stream().sorted(comparingInt(rank)).toList();
    }

    /** Keeps the sentences that fit this length, and at least one. */
    Quotation shortened(long length) {
        int count = 0;
        long used = 0;
        for (Span sentence : mostUsefulFirst) {
            used += sentence.length();
            if (count > 0 && used > length) {
                break;
            }
            count++;
        }
        return new Quotation(text, mostUsefulFirst.subList(0, count));
    }

    /** The sentences in their original order, without blank lines, and with a mark where some are left out. */
    @Override
    public String toString() {
        StringBuilder kept = new StringBuilder();
        int end = 0;
        for (Span sentence : sorted(mostUsefulFirst, Span::start)) {
            String between = text.substring(end, sentence.start());
            String space = between.contains("\n") ? "\n" : between.isEmpty() ? "" : " ";
            kept.append(between.isBlank() ? space : " " + GAP + space).append(text, sentence.start(), sentence.end());
            end = sentence.end();
        }
        return kept.append(text.substring(end).isBlank() ? "" : " " + GAP)
                .toString()
                .strip();
    }
}
