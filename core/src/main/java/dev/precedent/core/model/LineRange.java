package dev.precedent.core.model;

/** An inclusive range of line numbers. */
public record LineRange(long first, long last) {
    public static final LineRange ALL = new LineRange(1, Long.MAX_VALUE);

    public boolean contains(long line) {
        return first <= line && line <= last;
    }
}
