package dev.precedent.core.insight;

import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Tally;
import java.util.Arrays;

/** How much happened in a session. */
public enum Importance implements Labelled {
    TRIVIAL(0),
    LIGHT(5),
    MODERATE(20),
    SUBSTANTIVE(60),
    HEAVY(200);

    private final int least;

    Importance(int least) {
        this.least = least;
    }

    /** An edit changed the project, a prompt took a person's attention, and a failure had to be overcome. Looking is cheap. */
    public static long score(Tally tally) {
        long others = Math.max(0, tally.calls() - tally.edits() - tally.commands());
        return 3 * tally.edits() + 2 * tally.prompts() + tally.commands() + tally.failures() + others / 4;
    }

    public static Importance of(long score) {
        return Arrays.stream(values()).filter(tier -> score >= tier.least).reduce(TRIVIAL, (lower, higher) -> higher);
    }
}
