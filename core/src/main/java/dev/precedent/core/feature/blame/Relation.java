package dev.precedent.core.feature.blame;

/** How sure it is that an edit's file is the target's, surest first. */
enum Relation {
    /** The same path in the same repository. */
    SAME_FILE(1),

    /** The same path in a folder or remote that has the repository's name. */
    SAME_NAME(0.6),

    /** A file of the same repository that no longer exists, so it may have been renamed. */
    FORMER_FILE(0.3),

    /** The same path in a folder of which nothing is known. */
    SAME_ENDING(0.3);

    private final double factor;

    Relation(double factor) {
        this.factor = factor;
    }

    /** Scales the evidence of a line. */
    double factor() {
        return factor;
    }

    /** Whether only distinctive lines count, and never for certain. */
    boolean isWeak() {
        return this == FORMER_FILE || this == SAME_ENDING;
    }
}
