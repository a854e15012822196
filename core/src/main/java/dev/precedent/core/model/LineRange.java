package dev.precedent.core.model;

/** The lines from {@code first} to {@code last}, both included. */
public record LineRange(long first, long last) {
    public static final LineRange ALL = new LineRange(1, Long.MAX_VALUE);

    public boolean contains(long line) {
        return first <= line && line <= last;
    }
}
