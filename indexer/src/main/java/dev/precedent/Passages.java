package dev.precedent;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.model.Coverage;
import java.util.List;

/** The passages that a query returned, and its coverage. */
public final class Passages {
    private final List<Passage> list;
    private final Completeness coverage;
    private final boolean partial;
    private final boolean timedOut;

    Passages(List<Excerpt> excerpts, Coverage coverage, boolean partial, boolean timedOut) {
        list = excerpts.stream().map(Passage::new).toList();
        this.coverage = new Completeness(coverage);
        this.partial = partial;
        this.timedOut = timedOut;
    }

    /** {@return the passages, as an unmodifiable list} */
    public List<Passage> list() {
        return list;
    }

    /** {@return what was searched; an empty result is conclusive only if this is complete} */
    public Completeness coverage() {
        return coverage;
    }

    /** {@return whether any passage lacks some of the words} */
    public boolean isPartial() {
        return partial;
    }

    /** {@return whether the search reached its 30-second timeout, so that better passages may exist} */
    public boolean timedOut() {
        return timedOut;
    }
}
