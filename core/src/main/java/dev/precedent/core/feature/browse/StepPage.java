package dev.precedent.core.feature.browse;

import dev.precedent.core.feature.activity.ShownStep;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The steps that start in one page of a session's entries.
 *
 * @param version changes whenever the session does
 * @param page counted from 0
 * @param target the index of the step that holds the entry that was named, if one was
 * @param fileAlone whether these are the steps of a side file or a replaced version, and not of the conversation
 */
public record StepPage(
        String version, int page, int pages, @Nullable Integer target, boolean fileAlone, List<Item> steps) {
    /**
     * A redacted step.
     *
     * @param index the position of its first entry among the session's
     * @param cut whether some of its text is left out
     */
    public record Item(int index, ShownStep shown, boolean cut) {}
}
