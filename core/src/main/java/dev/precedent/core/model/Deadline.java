package dev.precedent.core.model;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Signals when work must stop. It is polled, because interrupting a thread would close the index's files.
 *
 * <p>A constant here would keep its lambdas out of the JVM's class cache, and linking the first takes 15 ms.
 */
@FunctionalInterface
public interface Deadline {
    boolean passed();

    static Deadline never() {
        return () -> false;
    }

    static Deadline after(Duration time) {
        long start = System.nanoTime();
        long nanos = TimeUnit.NANOSECONDS.convert(time);
        return () -> System.nanoTime() - start >= nanos;
    }

    default Deadline or(Deadline other) {
        return () -> passed() || other.passed();
    }
}
