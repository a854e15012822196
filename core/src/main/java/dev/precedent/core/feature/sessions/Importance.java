package dev.precedent.core.feature.sessions;

import dev.precedent.core.model.Counts;
import dev.precedent.core.model.Labelled;
import java.util.Arrays;

/** How much happened in a session. */
public enum Importance implements Labelled {
    TRIVIAL(0),
    LIGHT(5),
    MODERATE(20),
    SUBSTANTIVE(60),
    HEAVY(200);

    private final int minScore;

    Importance(int minScore) {
        this.minScore = minScore;
    }

    /** Weights edits highest, then prompts, then commands and failures. Other calls mostly read, and count little. */
    static long score(Counts counts) {
        long others = Math.max(0, counts.calls() - counts.edits() - counts.commands());
        return 3 * counts.edits() + 2 * counts.prompts() + counts.commands() + counts.failures() + others / 4;
    }

    public static Importance of(Counts counts) {
        return of(score(counts));
    }

    static Importance of(long score) {
        return Arrays.stream(values())
                .filter(tier -> score >= tier.minScore)
                .reduce(TRIVIAL, (lower, higher) -> higher);
    }
}
