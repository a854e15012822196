package dev.precedent;

import dev.precedent.core.model.PrecedentException;

/** A failure of {@link Precedent}. Its message names the cause and the remedy. */
public final class HistoryException extends RuntimeException {
    /** The kind of failure. */
    private final String kind;

    HistoryException(PrecedentException cause) {
        super(cause.message(parameter -> parameter), cause);
        kind = cause.kind().label();
    }

    /**
     * Returns the kind of failure, for callers that handle kinds differently.
     *
     * @return the {@code error.kind} of the command line's JSON, such as {@code usage} or {@code not_found}
     */
    public String kind() {
        return kind;
    }
}
