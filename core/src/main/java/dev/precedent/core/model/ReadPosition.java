package dev.precedent.core.model;

/**
 * How far a source's bytes have been turned into entries.
 *
 * @param scanned how many bytes have been looked at
 * @param offset the first byte of the first record that is not final, where reading resumes
 * @param line the line that holds that byte
 * @param part how many entries that line already has: a whole record is read before its newline arrives
 * @param column where the next of them starts in the line's text
 * @param provisional the key of an entry made of the bytes after {@code offset}, to be replaced if they grow; or 0
 * @param skipping whether {@code offset} lies inside bytes that cannot be read
 */
public record ReadPosition(
        long scanned, long offset, long line, int part, int column, long provisional, boolean skipping) {
    public static final ReadPosition START = new ReadPosition(0, 0, 1, 0, 0, 0, false);
}
