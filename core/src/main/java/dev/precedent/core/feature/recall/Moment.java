package dev.precedent.core.feature.recall;

import dev.precedent.core.model.Labelled;

/** When a hook runs. */
public enum Moment implements Labelled {
    START,
    PROMPT,
    FAILURE,
    EDIT
}
