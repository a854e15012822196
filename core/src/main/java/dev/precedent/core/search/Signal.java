package dev.precedent.core.search;

import dev.precedent.core.model.Labelled;

/** What a hit's score is made of. The ranking page says what each is worth when it is removed. */
public enum Signal implements Labelled {
    /** BM25 of the entry's own words, in which tool text counts for less than conversation. */
    WORDS(1),

    /** Words that follow each other in the query stand close together. */
    PROXIMITY(0.25),
    /** An answer often leaves out what its question said, so the messages beside it lend their words. */
    EXCHANGE(0.4),
    /** The session as a whole holds the words, and keeps coming back to them. */
    SESSION(0.4),
    TITLE(0.15),
    /** It gives a reason or states a choice. */
    DECISION(0.15),
    /** It was written around a date that the question names. */
    DATE(0.5),
    /** Each further hit of one session gives way a little. */
    DIVERSITY(0.015);

    private final double weight;

    Signal(double weight) {
        this.weight = weight;
    }

    double weight() {
        return weight;
    }
}
