package dev.precedent.core.index;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes a value when it is first needed. Thread-safe. */
final class Lazy<T> {
    private final Supplier<T> compute;
    private @Nullable T value;

    Lazy(Supplier<T> compute) {
        this.compute = compute;
    }

    synchronized T get() {
        if (value == null) {
            value = compute.get();
        }
        return value;
    }
}
