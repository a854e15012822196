package dev.precedent;

import dev.precedent.core.model.Coverage;
import java.util.List;

/** How much of the selected history an answer rests on. */
public final class Completeness {
    private final Coverage coverage;

    Completeness(Coverage coverage) {
        this.coverage = coverage;
    }

    /** {@return whether every byte of it was searched} */
    public boolean isComplete() {
        return coverage.complete();
    }

    /** {@return how many files it is in} */
    public int files() {
        return coverage.files();
    }

    /** {@return up to 20 places that were not searched, each with its reason, for a person to read} */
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
