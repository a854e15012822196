package dev.precedent.core.model;

import org.jspecify.annotations.Nullable;

/** A failure that the user can act on. Its message names the cause and the remedy. */
public final class PrecedentException extends RuntimeException {
    /** What went wrong, for programs that react differently to each. */
    public enum Kind implements Labelled {
        USAGE,
        NOT_FOUND,
        AMBIGUOUS,
        LIMIT,
        CONFIGURATION,
        STORE_UNWRITABLE,
        STORE_INCOMPATIBLE,
        STORE_DAMAGED,
        DISK_FULL,
        IO,
        INTERNAL
    }

    private final Kind kind;

    public PrecedentException(Kind kind, String message) {
        this(kind, message, null);
    }

    public PrecedentException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public static PrecedentException usage(String message) {
        return new PrecedentException(Kind.USAGE, message);
    }

    public static PrecedentException notFound(String message) {
        return new PrecedentException(Kind.NOT_FOUND, message);
    }

    public Kind kind() {
        return kind;
    }
}
