package dev.precedent.core.feature.activity;

import java.util.List;

/**
 * A redacted step, with what can be told only from its whole text.
 *
 * @param ending as {@link Step#ending}, or {@link #NO_RESULT}; empty if it is not known
 */
public record ShownStep(Step step, boolean abandoned, String ending, List<Edit> edits) {
    public static final String NO_RESULT = "no result";

    /** For a step whose text is not cut. */
    public static ShownStep of(Step step, boolean abandoned) {
        return new ShownStep(step, abandoned, endingOf(step), EditArguments.of(step));
    }

    /** A call may still be running, or may never have run. */
    public static String endingOf(Step whole) {
        return whole.ending().orElse(whole.call().isPresent() && whole.results().isEmpty() ? NO_RESULT : "");
    }
}
