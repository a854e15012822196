package dev.precedent.cli;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;

/**
 * Keeps the heap near the size of what is in use. Its limit must leave room for a 64 MB line, and the JVM would rather
 * grow into that room than collect its old generation.
 */
final class HeapGuard implements Runnable {
    private static final long MIN_CEILING_BYTES = 270 << 20;

    /** A probe that has been moved to the old generation is never cleared by a minor collection. */
    private static final long MAX_WAIT_MILLIS = 1000;

    @Override
    public void run() {
        ReferenceQueue<Object> cleared = new ReferenceQueue<>();
        try {
            for (long ceiling = MIN_CEILING_BYTES; ; ) {
                // Wakes this thread after the next collection.
                Reference<Object> probe = new WeakReference<>(new Object(), cleared);
                boolean collected = cleared.remove(MAX_WAIT_MILLIS) != null;
                probe.clear();
                // At any other time, most of what is used may be young garbage.
                if (collected && used() > ceiling) {
                    System.gc();
                    ceiling = Math.max(MIN_CEILING_BYTES, used() * 4 / 3);
                } else {
                    ceiling = Math.min(ceiling, Math.max(MIN_CEILING_BYTES, used() * 2));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
