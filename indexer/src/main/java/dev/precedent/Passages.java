package dev.precedent;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.model.Coverage;
import java.util.List;

/** An answer: some passages, and what they rest on. */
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

    /** {@return the passages, in a list that cannot be changed} */
    public List<Passage> list() {
        return list;
    }

    /** {@return what was searched; an empty answer proves nothing unless that is complete} */
    public Completeness coverage() {
        return coverage;
    }

    /** {@return whether some passage holds only some of the words} */
    public boolean isPartial() {
        return partial;
    }

    /** {@return whether the search ran out of its 30 seconds, so that better passages may exist} */
    public boolean timedOut() {
        return timedOut;
    }
}
