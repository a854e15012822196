package dev.precedent.core.text.json;

import dev.precedent.core.model.Limits;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Splits a stream at {@code \n}. Memory is bounded by {@link Limits#lineBytes}. Not thread-safe. */
public final class LineReader {
    private static final int READ_BYTES = 256 << 10;
    private static final long UNKNOWN_LENGTH = Long.MAX_VALUE - 1;

    /** Drops bytes from a line, or from its start, in place. Applying it again must change nothing. */
    public interface Shortener {
        /** Returns the new end. */
        int shorten(byte[] bytes, int from, int to);
    }

    private final int maxLine = Limits.lineBytes();
    private final InputStream in;
    private final boolean lengthIsKnown;
    private long unread;
    private byte[] bytes;
    private int filled;
    private int start;
    private int end;
    private int next;
    private Shortener shortener = (line, from, to) -> to;
    private int shortenedAbove = maxLine;
    private long dropped;

    /** Reads to the end of a stream whose length is not known. */
    public LineReader(InputStream in) {
        this(in, UNKNOWN_LENGTH);
    }

    public LineReader(InputStream in, long length) {
        this.in = in;
        lengthIsKnown = length != UNKNOWN_LENGTH;
        unread = length;
        bytes = new byte[(int) Math.min(READ_BYTES, length + 1)];
    }

    /** Has lines over a length shortened while they are read, so that the limit applies to what is left. */
    public LineReader shortening(Shortener value, int above) {
        shortener = value;
        shortenedAbove = Math.min(above, maxLine);
        return this;
    }

    /** Moves to the next line. An oversized line comes in pieces, of which only the last is terminated. */
    public boolean next() throws IOException {
        start = next;
        dropped = 0;
        int searched = 0;
        while (true) {
            end = Newlines.find(bytes, start + searched, filled);
            boolean found = end < filled;
            next = found ? end + 1 : filled;
            if (dropped + end - start > shortenedAbove) {
                int removed = end - shortener.shorten(bytes, start, end);
                System.arraycopy(bytes, end, bytes, end - removed, filled - end);
                dropped += removed;
                end -= removed;
                next -= removed;
                filled -= removed;
            }
            if (found) {
                return true;
            }
            searched = end - start;
            if (searched > maxLine || !fill()) {
                return end > start;
            }
        }
    }

    /** Whether the stream starts with a UTF-16 byte order mark, or with an opening brace in UTF-16. */
    public boolean looksLikeUtf16() throws IOException {
        fill();
        if (filled >= 2
                && ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE)
                        || (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF))) {
            return true;
        }
        return filled >= 4
                && ((bytes[0] == '{' && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0)
                        || (bytes[0] == 0 && bytes[1] == '{' && bytes[2] == 0));
    }

    private boolean fill() throws IOException {
        if (unread == 0) {
            return false;
        }
        int kept = filled - start;
        byte[] target =
                kept < bytes.length / 2 + 1 ? bytes : new byte[Math.min(bytes.length * 2, maxLine + READ_BYTES)];
        System.arraycopy(bytes, start, target, 0, kept);
        bytes = target;
        start = 0;
        int wanted = (int) Math.min(unread, bytes.length - kept);
        int count = in.readNBytes(bytes, kept, wanted);
        if (count < wanted && lengthIsKnown) {
            throw new EOFException("the source ends before its recorded length");
        }
        unread = count < wanted ? 0 : unread - count;
        filled = kept + count;
        return true;
    }

    /** Holds the line from {@link #start} to {@link #end}, until the next call of {@link #next}. */
    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public boolean terminated() {
        return next > end;
    }

    /** The line's length with its newline. */
    public int consumed() {
        return next - start;
    }

    /** The same before it was shortened. */
    public long originalLength() {
        return consumed() + dropped;
    }

    public boolean oversized() {
        return end - start > maxLine;
    }
}
