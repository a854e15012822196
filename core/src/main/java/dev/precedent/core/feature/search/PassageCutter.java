package dev.precedent.core.feature.search;

import dev.precedent.core.feature.excerpt.ErrorText;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Ref;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Cuts from an entry what a reader wants of its kind: a call's command, a failure's error, or else the matches. */
record PassageCutter(ExcerptFactory excerpts, Highlighter highlighter) {
    private static final int ERROR_IN_LINE = 130;
    private static final int BESIDE_COMMAND = 50;

    /** An entry with the query's matches in it. */
    record Matched(Entry entry, List<Highlighter.Match> matches) {}

    Matched match(Entry entry) {
        return new Matched(entry, highlighter.matches(entry.text()));
    }

    /**
     * One stretch, for a line of its own.
     *
     * @param showAll whether to add short stretches for the words that it lacks
     */
    Excerpt brief(Matched matched, int length, boolean showAll, List<Ref> copies) throws IOException {
        Entry entry = matched.entry();
        String text = shownText(entry);
        List<Span> stretches = new ArrayList<>(highlighter.passage(text, within(matched, text), length, showAll));
        if (entry.isFailure()) {
            stretches.add(ErrorText.in(text, ERROR_IN_LINE));
        }
        stretches.addAll(matchBeyond(matched, text));
        return excerpt(matched, stretches, copies);
    }

    /** The paragraphs that answer the query. */
    Excerpt full(Matched matched, int length) throws IOException {
        Entry entry = matched.entry();
        String text = shownText(entry);
        if (entry.isFailure() && text.length() > length) {
            List<Span> stretches = new ArrayList<>(List.of(ErrorText.in(text, length / 2)));
            stretches.addAll(SentenceSelector.select(text, highlighter, matched.matches(), length / 2));
            return excerpt(matched, stretches, List.of());
        }
        List<Span> stretches =
                new ArrayList<>(SentenceSelector.select(text, highlighter, within(matched, text), length));
        stretches.addAll(matchBeyond(matched, text));
        return excerpt(matched, stretches, List.of());
    }

    /** Of a shell call only the command, although the words may stand in its description. */
    private static String shownText(Entry entry) {
        return entry.command()
                .map(command -> entry.text().substring(0, command.end()))
                .orElse(entry.text());
    }

    /** If the command holds none of the words, the value of the argument that does, so that the hit can be understood. */
    private static List<Span> matchBeyond(Matched matched, String shown) {
        if (matched.matches().isEmpty() || !within(matched, shown).isEmpty()) {
            return List.of();
        }
        String text = matched.entry().text();
        Span match = matched.matches().getFirst().span();
        int line = text.lastIndexOf('\n', match.start()) + 1;
        int colon = text.indexOf(": ", line);
        int value = colon >= 0 && colon < match.start() ? colon + 2 : line;
        int lineEnd = text.indexOf('\n', match.end());
        int start = Unicode.boundary(text, Math.max(value, match.start() - BESIDE_COMMAND));
        int end = Unicode.boundary(text, Math.min(lineEnd < 0 ? text.length() : lineEnd, match.end() + BESIDE_COMMAND));
        return List.of(new Span(start, end));
    }

    private static List<Highlighter.Match> within(Matched matched, String text) {
        return matched.matches().stream()
                .filter(match -> match.span().end() <= text.length())
                .toList();
    }

    private Excerpt excerpt(Matched matched, List<Span> stretches, List<Ref> copies) throws IOException {
        Entry entry = matched.entry();
        List<Span> apart = Highlighter.joined(stretches);
        if (excerpts.isPlainText(entry.place().source())) {
            apart = apart.stream()
                    .map(stretch -> fromLineOfMatch(entry.text(), stretch, matched.matches()))
                    .toList();
        }
        return excerpts.of(entry, apart, Highlighter.marks(entry.text(), matched.matches()), copies);
    }

    /** A ref into plain text names the line on which the passage starts, and that must be the line of the match. */
    private static Span fromLineOfMatch(String text, Span stretch, List<Highlighter.Match> matches) {
        for (Highlighter.Match match : matches) {
            if (match.span().start() >= stretch.start() && match.span().start() < stretch.end()) {
                return new Span(
                        Math.max(text.lastIndexOf('\n', match.span().start()) + 1, stretch.start()), stretch.end());
            }
        }
        return stretch;
    }
}
