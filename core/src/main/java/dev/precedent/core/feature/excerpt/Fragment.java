package dev.precedent.core.feature.excerpt;

import dev.precedent.core.model.Ref;
import dev.precedent.core.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A contiguous range of an entry's text.
 *
 * @param start the ref of its first character
 * @param marks the matches in {@code text}
 * @param cutBefore whether the entry has text before it
 * @param cutAfter whether to show it as cut off; false at the end of a shell command, which only minor arguments follow
 * @param rest where the text after it starts, if there is any
 */
public record Fragment(
        Ref start,
        String text,
        List<Span> marks,
        boolean cutBefore,
        boolean cutAfter,
        @Nullable Ref rest) {}
