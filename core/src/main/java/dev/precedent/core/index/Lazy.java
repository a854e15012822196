package dev.precedent.core.index;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes a value when it is first needed. Thread-safe. */
public final class Lazy<T> {
    private final Supplier<T> compute;
    private @Nullable T value;

    public Lazy(Supplier<T> compute) {
        this.compute = compute;
    }

    /** Null unless it has been computed. */
    synchronized @Nullable T ifKnown() {
        return value;
    }

    public synchronized T get() {
        if (value == null) {
            value = compute.get();
        }
        return value;
    }
}
