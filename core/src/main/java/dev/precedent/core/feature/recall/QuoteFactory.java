package dev.precedent.core.feature.recall;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.excerpt.Fragment;
import dev.precedent.core.feature.excerpt.TextBoundaries;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.Headlines;
import dev.precedent.core.text.ReplySummary;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes redacted quotes of the entries that a {@link RecallScope} has loaded. */
record QuoteFactory(ExcerptFactory excerpts) {
    private static final Pattern NEW_TEXT =
            Pattern.compile("(?m)^(?:new_?(?:str|string|text)|newString|newText|content): |^[-+](?![-+])");

    private static final int FILE_NAME_LENGTH = 60;

    Quote of(Entry entry, Span span) throws IOException {
        return of(
                entry,
                span,
                switch (entry.role()) {
                    case USER -> "the user said";
                    case SUMMARY -> "the agent's summary";
                    case ASSISTANT, THINKING, TOOL_CALL, TOOL_RESULT, UNPARSED, SYSTEM -> "the agent said";
                });
    }

    Quote of(Entry entry, Span span, String label) throws IOException {
        return of(entry, span, " ", label);
    }

    private Quote of(Entry entry, Span span, String lineBreak, String label) throws IOException {
        Fragment fragment = excerpts.of(entry, span).fragments().getFirst();
        String text = fragment.text()
                .replaceAll("(?m)^#+ ", "")
                .strip()
                .replace("\n", lineBreak)
                .replaceAll("\\s+", " ");
        return new Quote(
                fragment.start(),
                entry.metadata().time(),
                label,
                (fragment.cutBefore() ? "…" : "") + text + (fragment.cutAfter() ? "…" : ""));
    }

    /** The first statements of a prompt or reply. */
    Quote summary(Entry entry, String label, int length) {
        String start = excerpts.beginningText(entry, 4 * length);
        return new Quote(
                entry.location().ref(),
                entry.metadata().time(),
                label,
                entry.role() == Role.ASSISTANT
                        ? ReplySummary.of(start, length)
                        : Unicode.abbreviate(Headlines.of(start), length));
    }

    /** An edit's file, and its text from where the new text starts. */
    Quote edit(Entry entry, String label, int length) throws IOException {
        String file =
                RecordedPaths.lastName(requireNonNull(entry.tool()).edited().getFirst());
        Matcher change = NEW_TEXT.matcher(entry.text());
        Span span = TextBoundaries.from(entry.text(), change.find() ? change.start() : 0, length);
        return of(
                entry,
                span,
                " ⏎ ",
                label + " " + Unicode.abbreviate(excerpts.redactor().line(file), FILE_NAME_LENGTH));
    }
}
