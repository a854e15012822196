package dev.precedent.core.model;

/**
 * The token counts of one or more model responses.
 *
 * @param input excludes the tokens read from or written to the cache
 * @param output includes the reasoning tokens
 */
public record Tokens(long input, long output, long cacheRead, long cacheWrite, long reasoning) {
    public static final Tokens NONE = new Tokens(0, 0, 0, 0, 0);

    public Tokens plus(Tokens other) {
        return new Tokens(
                input + other.input,
                output + other.output,
                cacheRead + other.cacheRead,
                cacheWrite + other.cacheWrite,
                reasoning + other.reasoning);
    }

    /** All input, cached or not. */
    public long prompt() {
        return input + cacheRead + cacheWrite;
    }

    public long total() {
        return input + output + cacheRead + cacheWrite;
    }
}
