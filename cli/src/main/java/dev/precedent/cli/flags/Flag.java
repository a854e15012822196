package dev.precedent.cli.flags;

import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A flag or the operands of a command, and after parsing its value. */
public final class Flag<T extends @Nullable Object> {
    final List<String> names;

    /** Stands for the value in the help; empty for a flag that takes none. */
    final String label;

    /** Empty for a flag that the help leaves out. */
    final String description;

    private final BiFunction<T, String, T> update;
    private T value;

    Flag(String names, String label, String description, T initial, BiFunction<T, String, T> update) {
        this.names = names.isEmpty() ? List.of() : List.of(names.split(" ", -1));
        this.label = label;
        this.description = description;
        this.update = update;
        value = initial;
    }

    public T get() {
        return value;
    }

    boolean takesValue() {
        return !label.isEmpty();
    }

    void set(String typed) {
        value = update.apply(value, typed);
    }
}
