package dev.precedent.core.feature.excerpt;

import dev.precedent.core.model.Ref;
import dev.precedent.core.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An unbroken stretch of an entry's text.
 *
 * @param start where it starts; reading this ref goes on from there
 * @param marks the matches in {@code text}
 * @param cutBefore whether the entry has text before it
 * @param cutAfter whether it stops short; not so at the end of a shell command, which only lesser arguments follow
 * @param rest where the text after it starts, if there is any
 */
public record Fragment(
        Ref start,
        String text,
        List<Span> marks,
        boolean cutBefore,
        boolean cutAfter,
        @Nullable Ref rest) {}
