package dev.precedent.core.model;

/**
 * How much of a source is archived, and enough about those bytes to tell an append from a rewrite.
 *
 * @param head the CRC-32C of the first {@link #WINDOW} bytes, or of all if there are fewer
 * @param tail the same of the last
 */
public record Extent(long length, int head, int tail) {
    public static final int WINDOW = 4096;
    public static final Extent EMPTY = new Extent(0, 0, 0);
}
