package dev.precedent.cli;

/**
 * Keeps a long sync's memory small. The heap's limit must leave room for a 64 MB line, and the JVM would rather grow
 * into that room than collect its old generation.
 */
final class HeapGuard implements Runnable {
    private static final long USUAL = 270 << 20;

    private long ceiling = USUAL;

    @Override
    public synchronized void run() {
        if (used() > ceiling) {
            System.gc();
            ceiling = Math.max(USUAL, used() * 3 / 2);
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
