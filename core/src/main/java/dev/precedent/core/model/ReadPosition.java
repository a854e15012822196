package dev.precedent.core.model;

/**
 * Records how far a source has been decoded.
 *
 * @param scanned how many bytes have been examined
 * @param offset where decoding resumes: the start of the first unfinished record
 * @param line the line number at that offset
 * @param part how many entries that line already has, since a complete record is decoded before its newline arrives
 * @param column where the next of them starts in the line's text
 * @param provisional the key of a temporary entry for the bytes after {@code offset}, replaced if they grow; or 0
 * @param skipping whether {@code offset} is inside an oversized line
 */
public record ReadPosition(
        long scanned, long offset, long line, int part, int column, long provisional, boolean skipping) {
    public static final ReadPosition START = new ReadPosition(0, 0, 1, 0, 0, 0, false);

    /** The last line that has been decoded; 0 if none has. */
    public long lastLine() {
        return line - (part > 0 || provisional != 0 ? 0 : 1);
    }
}
