package dev.precedent.core.model;

/**
 * The archived length of a source, with checksums that distinguish an append from a rewrite.
 *
 * @param head the CRC-32C of the first {@link #WINDOW} bytes, or of all if there are fewer
 * @param tail the same for the last bytes
 */
public record Extent(long length, int head, int tail) {
    public static final int WINDOW = 4096;
    public static final Extent EMPTY = new Extent(0, 0, 0);
}
