package dev.precedent.core.model;

/** Input over these limits is refused or reported as a gap. The guide lists them for users. */
public final class Limits {
    /** A longer line is archived, but not indexed. */
    public static final int LINE_BYTES = 64 << 20;
    /** A record that is nested more deeply is searched as plain text. */
    public static final int NESTING = 500;

    public static final int QUERY_CHARACTERS = 8192;
    public static final int QUERY_WORDS = 256;

    /** Indexing a line takes up to this many times its length in memory. */
    private static final int MEMORY_FACTOR = 24;

    private Limits() {}

    /** The longest line that this process can index: {@link #LINE_BYTES}, unless its heap is small. */
    public static int lineBytes() {
        return (int) Math.min(LINE_BYTES, Runtime.getRuntime().maxMemory() / MEMORY_FACTOR);
    }
}
