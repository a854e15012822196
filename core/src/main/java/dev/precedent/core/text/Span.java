package dev.precedent.core.text;

/** A stretch of text, from {@code start} up to but not including {@code end}. */
public record Span(int start, int end) {
    public int length() {
        return end - start;
    }
}
