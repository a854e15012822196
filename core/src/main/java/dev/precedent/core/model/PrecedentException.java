package dev.precedent.core.model;

import java.util.function.UnaryOperator;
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

    /** A message that names parameters. Each front end spells them its own way, as in --max-chars or max_chars. */
    public interface Message {
        /** {@code spell} takes a parameter's name in snake case. */
        String text(UnaryOperator<String> spell);
    }

    private final Kind kind;
    private final transient Message message;

    public PrecedentException(Kind kind, String message) {
        this(kind, message, null);
    }

    public PrecedentException(Kind kind, String message, @Nullable Throwable cause) {
        this(kind, spell -> message, cause);
    }

    /** {@link #getMessage} spells the parameters as flags. */
    public PrecedentException(Kind kind, Message message, @Nullable Throwable cause) {
        super(message.text(PrecedentException::flag), cause);
        this.kind = kind;
        this.message = message;
    }

    /** Spells a parameter as a flag: {@code max_chars} becomes {@code --max-chars}. */
    public static String flag(String parameter) {
        return "--" + parameter.replace('_', '-');
    }

    public static PrecedentException usage(Message message) {
        return new PrecedentException(Kind.USAGE, message, null);
    }

    public static PrecedentException usage(String message) {
        return new PrecedentException(Kind.USAGE, message);
    }

    public static PrecedentException limit(String message) {
        return new PrecedentException(Kind.LIMIT, message);
    }

    public static PrecedentException notFound(String message) {
        return new PrecedentException(Kind.NOT_FOUND, message);
    }

    public Kind kind() {
        return kind;
    }

    public String message(UnaryOperator<String> spell) {
        return message.text(spell);
    }

    /** The same failure with its message changed. */
    public PrecedentException map(UnaryOperator<String> change) {
        return new PrecedentException(kind, spell -> change.apply(message.text(spell)), this);
    }
}
