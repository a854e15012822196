package dev.precedent;

import dev.precedent.core.model.Coverage;
import java.util.List;

/** How much of the selected history a query searched. */
public final class Completeness {
    private final Coverage coverage;

    Completeness(Coverage coverage) {
        this.coverage = coverage;
    }

    /** {@return whether all of it was searched} */
    public boolean isComplete() {
        return coverage.complete();
    }

    /** {@return the number of files in the selected history} */
    public int files() {
        return coverage.files();
    }

    /** {@return up to 20 places that were not searched, with their reasons, as text for display} */
    public List<String> gaps() {
        return coverage.gaps().stream()
                .map(gap -> gap.reason().label() + " " + gap.file() + ":" + gap.line())
                .toList();
    }

    @Override
    public String toString() {
        return (isComplete() ? "complete, " : "incomplete " + gaps() + ", ") + files() + " files";
    }
}
