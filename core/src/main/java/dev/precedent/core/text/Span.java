package dev.precedent.core.text;

/** A range of text; {@code end} is exclusive. */
public record Span(int start, int end) {
    public int length() {
        return end - start;
    }
}
