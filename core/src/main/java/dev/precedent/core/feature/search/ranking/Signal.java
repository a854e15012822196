package dev.precedent.core.feature.search.ranking;

import dev.precedent.core.model.Labelled;

/** The parts of a score that {@code --explain} shows. Each is the sum of some {@link Feature features}. */
public enum Signal implements Labelled {
    WORDS,
    PROXIMITY,
    EXCHANGE,
    SESSION,
    TITLE,
    DECISION,
    DATE,
    KIND,
    LENGTH,
    INTENT,
    DIVERSITY
}
