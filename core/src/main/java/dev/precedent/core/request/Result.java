package dev.precedent.core.request;

/**
 * A query's result. Its JSON is the record's components in snake case, as adjusted by Jackson's annotations. A field
 * that has been released must stay.
 */
public interface Result {
    /** False gives exit status 1, or 3 after a timeout. */
    default boolean found() {
        return true;
    }

    default boolean timedOut() {
        return false;
    }
}
