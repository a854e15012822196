package dev.precedent.core.text.json;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Finds newlines eight bytes at a time, since every synced byte is scanned twice. */
public final class Newlines {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    private Newlines() {}

    /** The index of the first newline, or {@code to} if there is none. */
    static int find(byte[] bytes, int from, int to) {
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            long found = newlinesAt(bytes, at);
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        while (at < to && bytes[at] != '\n') {
            at++;
        }
        return at;
    }

    public static int count(byte[] bytes, int from, int to) {
        int count = 0;
        for (int at = find(bytes, from, to); at < to; at = find(bytes, at + 1, to)) {
            count++;
        }
        return count;
    }

    /** Sets the top bit of each byte that is a newline. */
    private static long newlinesAt(byte[] bytes, int at) {
        long word = (long) WORDS.get(bytes, at) ^ 0x0A0A0A0A0A0A0A0AL;
        return ~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
    }
}
