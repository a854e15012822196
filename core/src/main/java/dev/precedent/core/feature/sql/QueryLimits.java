package dev.precedent.core.feature.sql;

import com.sun.management.OperatingSystemMXBean;
import dev.precedent.core.model.Deadline;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.sqlite.ProgressHandler;

/**
 * Stops a query that has run out of time or taken too much memory. SQLite allocates outside the heap, and this build
 * does not track its memory use, so the growth of the process is measured.
 */
final class QueryLimits extends ProgressHandler {
    static final long MAX_BYTES = 512L << 20;

    /** Kept low, since a single SQLite instruction can copy a huge value. */
    static final int STEPS_BETWEEN_CHECKS = 50;

    private static final Duration MEASUREMENT_INTERVAL = Duration.ofMillis(5);

    private final OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private final long start = system.getCommittedVirtualMemorySize();
    private final Deadline deadline;
    private Deadline nextMeasurement = Deadline.after(MEASUREMENT_INTERVAL);
    private boolean outOfMemory;

    QueryLimits(Deadline deadline) {
        this.deadline = deadline;
    }

    @Override
    protected int progress() {
        if (!nextMeasurement.passed()) {
            return 0;
        }
        nextMeasurement = Deadline.after(MEASUREMENT_INTERVAL);
        outOfMemory = system.getCommittedVirtualMemorySize() - start > MAX_BYTES;
        return outOfMemory || deadline.passed() ? 1 : 0;
    }

    boolean isOutOfMemory() {
        return outOfMemory;
    }
}
