package dev.precedent.indexer.store.index.invert;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefHash;

/** Numbers terms from 0 in order of appearance. A cache of short terms serves 90% of lookups. */
final class TermNumbers {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int SLOT_BITS = 14;
    private static final int SHORT = 12;
    private static final long LOW_HALF = 0xFFFFFFFFL;

    private final BytesRefHash all = new BytesRefHash();

    /** Two longs per slot: term bytes 0-7, then the number (high half) and bytes 8-11. Terms contain no NUL. */
    private final long[] recent = new long[2 << SLOT_BITS];

    /** @param term at the start of an array of 16 bytes or more */
    int of(BytesRef term) {
        int length = term.length;
        if (length > SHORT || length == 0) {
            return lookUp(term);
        }
        long first = (long) LONGS.get(term.bytes, 0) & (-1L >>> (64 - 8 * Math.min(length, 8)));
        long rest = (long) LONGS.get(term.bytes, 8) & ((1L << (8 * Math.max(length - 8, 0))) - 1);
        int slot = (int) (((first ^ (rest << 29)) * 0x9E3779B97F4A7C15L) >>> (64 - SLOT_BITS)) * 2;
        if (recent[slot] != first || (recent[slot + 1] & LOW_HALF) != rest) {
            recent[slot] = first;
            recent[slot + 1] = ((long) lookUp(term) << 32) | rest;
        }
        return (int) (recent[slot + 1] >>> 32);
    }

    private int lookUp(BytesRef term) {
        int number = all.add(term);
        return number < 0 ? -number - 1 : number;
    }

    int size() {
        return all.size();
    }

    long bytesUsed() {
        return all.ramBytesUsed();
    }

    /** Returns the numbers in term order; the array may be longer. No term can be added afterwards. */
    int[] sorted() {
        return all.sort();
    }

    BytesRef term(int number, BytesRef spare) {
        return all.get(number, spare);
    }
}
