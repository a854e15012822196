package dev.precedent.core.feature.read;

import dev.precedent.core.feature.excerpt.ErrorLocator;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.excerpt.TextBoundaries;
import dev.precedent.core.model.Entry;
import dev.precedent.core.text.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts entries to fit a number of characters, and tracks how many remain. */
final class CharacterBudget {
    /** What text output adds to an entry: its ref, time and role, and after a cut the command that continues it. */
    private static final int ENTRY_OVERHEAD = 45;

    private static final int CUT_OVERHEAD = 45;
    private static final int MIN_LENGTH = 100;
    private static final int MAX_ERROR_LENGTH = 600;

    private final ExcerptFactory excerpts;
    private final List<Excerpt> errors = new ArrayList<>();
    private int remaining;

    CharacterBudget(ExcerptFactory excerpts, int characters) {
        this.excerpts = excerpts;
        remaining = characters;
    }

    int remaining() {
        return remaining;
    }

    /** The error excerpts of failed tool results that were cut before their error. */
    List<Excerpt> errors() {
        return List.copyOf(errors);
    }

    /** Takes up to {@code maxLength} characters from an index; null if too little would fit to be useful. */
    @Nullable
    Excerpt take(Entry entry, int from, int maxLength) throws IOException {
        int wanted = Math.min(maxLength, entry.text().length() - from);
        return remaining - ENTRY_OVERHEAD < Math.min(wanted, MIN_LENGTH + CUT_OVERHEAD)
                ? null
                : takeAnyway(entry, from, maxLength);
    }

    /** Like {@link #take}, but takes some text even if the budget is spent, so that paging always advances. */
    Excerpt takeAnyway(Entry entry, int from, int maxLength) throws IOException {
        int length = Math.max(1, Math.min(maxLength, remaining - ENTRY_OVERHEAD));
        if (from == 0 && entry.isFailure() && length < entry.text().length() && length >= 4 * MIN_LENGTH) {
            Span error = ErrorLocator.find(entry.text(), Math.min(MAX_ERROR_LENGTH, length / 2));
            if (error.end() > length && error.start() >= length - error.length()) {
                Excerpt excerpt = excerpts.of(entry, error);
                errors.add(excerpt);
                remaining -= cost(excerpt);
                return cut(entry, 0, Math.min(length - error.length(), remaining - ENTRY_OVERHEAD));
            }
        }
        return cut(entry, from, length);
    }

    private Excerpt cut(Entry entry, int from, int maxLength) throws IOException {
        int length = Math.max(1, maxLength);
        while (true) {
            Excerpt excerpt = excerpts.of(entry, TextBoundaries.from(entry.text(), from, length));
            int excess = cost(excerpt) - remaining;
            if (excess <= 0 || length <= MIN_LENGTH / 4) {
                remaining -= cost(excerpt);
                return excerpt;
            }
            length = Math.max(MIN_LENGTH / 4, Math.max(length / 2, length - excess));
        }
    }

    private static int cost(Excerpt excerpt) {
        String text = excerpt.text();
        int indentation = 2 * (int) text.chars().filter(c -> c == '\n').count();
        return ENTRY_OVERHEAD + text.length() + indentation + (excerpt.rest() == null ? 0 : CUT_OVERHEAD);
    }
}
