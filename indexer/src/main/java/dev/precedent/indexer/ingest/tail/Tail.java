package dev.precedent.indexer.ingest.tail;

import dev.precedent.core.model.Extent;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** Reads a source past its known bytes, and tracks its {@link Extent}. Not thread-safe. */
public final class Tail {
    private static final int WINDOW = Extent.WINDOW;

    private final InputStream in;
    private final byte[] head = new byte[WINDOW];
    private final byte[] last = new byte[WINDOW];
    private long length;

    /** Bytes that were taken from the stream, and are to be read again. */
    private ByteArrayInputStream unread = new ByteArrayInputStream(new byte[0]);

    /** @param in the source from its first byte */
    public Tail(InputStream in) {
        this.in = in;
    }

    /** Skips the known bytes, and returns whether their head and tail checksums still match. */
    public boolean skipMatching(Extent known) throws IOException {
        byte[] window = new byte[WINDOW];
        try {
            read(window, (int) Math.min(WINDOW, known.length()));
            long middle = known.length() - length - WINDOW;
            if (middle > 0 && length == WINDOW) {
                in.skipNBytes(middle);
                length += middle;
            }
            read(window, (int) Math.min(WINDOW, known.length() - length));
        } catch (EOFException shorter) {
            return false;
        }
        return extent().equals(known);
    }

    private void read(byte[] bytes, int wanted) throws IOException {
        int count = peek(bytes, wanted);
        advance(bytes, count, count);
    }

    /** Gets the wanted number of bytes, or fewer at the end, and returns the count. Call {@link #advance} next. */
    public int peek(byte[] bytes, int wanted) throws IOException {
        int count = unread.readNBytes(bytes, 0, wanted);
        return count + in.readNBytes(bytes, count, wanted - count);
    }

    /** Moves past the first {@code count} of the peeked bytes, and returns that count. */
    public int advance(byte[] bytes, int count, int peeked) {
        if (count < peeked) {
            unread = new ByteArrayInputStream(Arrays.copyOfRange(bytes, count, peeked));
        }
        if (length < WINDOW) {
            System.arraycopy(bytes, 0, head, (int) length, (int) Math.min(count, WINDOW - length));
        }
        int fresh = Math.min(count, WINDOW);
        System.arraycopy(last, fresh, last, 0, WINDOW - fresh);
        System.arraycopy(bytes, count - fresh, last, WINDOW - fresh, fresh);
        length += count;
        return count;
    }

    public long length() {
        return length;
    }

    public Extent extent() {
        int size = (int) Math.min(WINDOW, length);
        return new Extent(length, crc(head, 0, size), crc(last, WINDOW - size, size));
    }

    private static int crc(byte[] bytes, int offset, int size) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, size);
        return (int) crc.getValue();
    }
}
