package dev.precedent.core.model;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** When work must stop. It is polled, because interrupting a thread would close the index's files. */
@FunctionalInterface
public interface Deadline {
    Deadline NONE = () -> false;

    boolean passed();

    static Deadline after(Duration time) {
        long start = System.nanoTime();
        long nanos = TimeUnit.NANOSECONDS.convert(time);
        return () -> System.nanoTime() - start >= nanos;
    }

    default Deadline or(Deadline other) {
        return () -> passed() || other.passed();
    }
}
