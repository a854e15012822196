package dev.precedent.core.redact;

/** A stretch of text that is shown as {@code replacement}. */
public record Mask(int start, int end, String replacement) {
    static Mask secret(int start, int end, String kind) {
        return new Mask(start, end, "[redacted:" + kind + "]");
    }
}
