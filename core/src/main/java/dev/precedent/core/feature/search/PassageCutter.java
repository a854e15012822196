package dev.precedent.core.feature.search;

import dev.precedent.core.feature.excerpt.ErrorLocator;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Ref;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Cuts the excerpt that suits an entry's kind: a call's command, a failure's error, or else the matches. */
record PassageCutter(ExcerptFactory excerpts, Highlighter highlighter) {
    private static final int BRIEF_ERROR_LENGTH = 130;
    private static final int ARGUMENT_MARGIN = 50;

    record Matched(Entry entry, List<Highlighter.Match> matches) {}

    Matched match(Entry entry) {
        return new Matched(entry, highlighter.matches(entry.text()));
    }

    /** Cuts a one-line excerpt. For {@code showAll}, see {@link Highlighter#passage}. */
    Excerpt brief(Matched matched, int length, boolean showAll, List<Ref> copies) throws IOException {
        Entry entry = matched.entry();
        String text = shownText(entry);
        List<Span> spans = new ArrayList<>(highlighter.passage(text, within(matched, text), length, showAll));
        if (entry.isFailure()) {
            spans.add(ErrorLocator.find(text, BRIEF_ERROR_LENGTH));
        }
        spans.addAll(argumentMatch(matched, text));
        return excerpt(matched, spans, copies);
    }

    /** Cuts a longer excerpt from the sentences that best match the query. */
    Excerpt full(Matched matched, int length) throws IOException {
        Entry entry = matched.entry();
        String text = shownText(entry);
        if (entry.isFailure() && text.length() > length) {
            List<Span> spans = new ArrayList<>(List.of(ErrorLocator.find(text, length / 2)));
            spans.addAll(SentenceSelector.select(text, highlighter, matched.matches(), length / 2));
            return excerpt(matched, spans, List.of());
        }
        List<Span> spans = new ArrayList<>(SentenceSelector.select(text, highlighter, within(matched, text), length));
        spans.addAll(argumentMatch(matched, text));
        return excerpt(matched, spans, List.of());
    }

    /** For a shell call this is only the command, even if its description matches. */
    private static String shownText(Entry entry) {
        return entry.command()
                .map(command -> entry.text().substring(0, command.end()))
                .orElse(entry.text());
    }

    /** If the command has no match, shows the argument that has one, to explain the hit. */
    private static List<Span> argumentMatch(Matched matched, String shown) {
        if (matched.matches().isEmpty() || !within(matched, shown).isEmpty()) {
            return List.of();
        }
        String text = matched.entry().text();
        Span match = matched.matches().getFirst().span();
        int line = text.lastIndexOf('\n', match.start()) + 1;
        int colon = text.indexOf(": ", line);
        int value = colon >= 0 && colon < match.start() ? colon + 2 : line;
        int lineEnd = text.indexOf('\n', match.end());
        int start = Unicode.boundary(text, Math.max(value, match.start() - ARGUMENT_MARGIN));
        int end =
                Unicode.boundary(text, Math.min(lineEnd < 0 ? text.length() : lineEnd, match.end() + ARGUMENT_MARGIN));
        return List.of(new Span(start, end));
    }

    private static List<Highlighter.Match> within(Matched matched, String text) {
        return matched.matches().stream()
                .filter(match -> match.span().end() <= text.length())
                .toList();
    }

    private Excerpt excerpt(Matched matched, List<Span> spans, List<Ref> copies) throws IOException {
        Entry entry = matched.entry();
        List<Span> disjoint = Highlighter.merged(spans);
        if (excerpts.isPlainText(entry.location().source())) {
            disjoint = disjoint.stream()
                    .map(span -> fromLineOfMatch(entry.text(), span, matched.matches()))
                    .toList();
        }
        return excerpts.of(entry, disjoint, Highlighter.marks(entry.text(), matched.matches()), copies);
    }

    /** A ref into plain text names the passage's first line, so the passage must start on the line of the match. */
    private static Span fromLineOfMatch(String text, Span span, List<Highlighter.Match> matches) {
        for (Highlighter.Match match : matches) {
            if (match.span().start() >= span.start() && match.span().start() < span.end()) {
                return new Span(Math.max(text.lastIndexOf('\n', match.span().start()) + 1, span.start()), span.end());
            }
        }
        return span;
    }
}
