package dev.precedent.core.feature.read;

import dev.precedent.core.feature.excerpt.ErrorText;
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
    /**
     * The characters that text output adds to an entry: its ref, time and role, and after a cut the command that
     * continues it.
     */
    private static final int FRAME = 45;

    private static final int CUT_MARK = 45;
    private static final int SMALLEST_CUT = 100;
    private static final int LONGEST_ERROR = 600;

    private final ExcerptFactory excerpts;
    private final List<Excerpt> errors = new ArrayList<>();
    private int left;

    CharacterBudget(ExcerptFactory excerpts, int characters) {
        this.excerpts = excerpts;
        left = characters;
    }

    int left() {
        return left;
    }

    /** The error excerpts of failed tool results that were cut before their error. */
    List<Excerpt> errors() {
        return List.copyOf(errors);
    }

    /**
     * Takes up to {@code maxLength} characters of an entry from an index. Returns null if too little would fit to be
     * useful.
     */
    @Nullable
    Excerpt take(Entry entry, int from, int most) throws IOException {
        int wanted = Math.min(most, entry.text().length() - from);
        return left - FRAME < Math.min(wanted, SMALLEST_CUT + CUT_MARK) ? null : force(entry, from, most);
    }

    /** Like {@link #take}, but takes some text even if the budget is spent, so that paging always advances. */
    Excerpt force(Entry entry, int from, int most) throws IOException {
        int length = Math.max(1, Math.min(most, left - FRAME));
        if (from == 0 && entry.isFailure() && length < entry.text().length() && length >= 4 * SMALLEST_CUT) {
            Span error = ErrorText.in(entry.text(), Math.min(LONGEST_ERROR, length / 2));
            if (error.end() > length && error.start() >= length - error.length()) {
                Excerpt excerpt = excerpts.of(entry, List.of(error), List.of(), List.of());
                errors.add(excerpt);
                left -= cost(excerpt);
                return cut(entry, 0, Math.min(length - error.length(), left - FRAME));
            }
        }
        return cut(entry, from, length);
    }

    private Excerpt cut(Entry entry, int from, int most) throws IOException {
        int length = Math.max(1, most);
        while (true) {
            Excerpt excerpt =
                    excerpts.of(entry, List.of(TextBoundaries.from(entry.text(), from, length)), List.of(), List.of());
            int excess = cost(excerpt) - left;
            if (excess <= 0 || length <= SMALLEST_CUT / 4) {
                left -= cost(excerpt);
                return excerpt;
            }
            length = Math.max(SMALLEST_CUT / 4, Math.max(length / 2, length - excess));
        }
    }

    private static int cost(Excerpt excerpt) {
        String text = excerpt.text();
        int indentation = 2 * (int) text.chars().filter(c -> c == '\n').count();
        return FRAME + text.length() + indentation + (excerpt.rest() == null ? 0 : CUT_MARK);
    }
}
