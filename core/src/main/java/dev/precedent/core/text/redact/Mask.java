package dev.precedent.core.text.redact;

/** A range of text that is shown as {@code replacement}. */
public record Mask(int start, int end, String replacement) {
    static Mask secret(int start, int end, String kind) {
        return new Mask(start, end, "[redacted:" + kind + "]");
    }

    /** What sort of secret it hides, such as {@code api-key}. */
    public String kind() {
        return replacement.substring(replacement.indexOf(':') + 1, replacement.length() - 1);
    }
}
