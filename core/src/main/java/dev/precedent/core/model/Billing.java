package dev.precedent.core.model;

/**
 * What decides the price of a response, besides its model and its tokens.
 *
 * @param prompt all input tokens of the request, which select long-context rates; 0 for a sum of requests
 * @param hourCacheWrite the part of the cache writes that is kept for an hour
 */
public record Billing(long prompt, long hourCacheWrite, Tier tier) {
    /** For a sum of requests, of which no more is known. */
    public static final Billing UNKNOWN = new Billing(0, 0, Tier.STANDARD);

    /** The service tier. The index stores the ordinals. */
    public enum Tier implements Labelled {
        STANDARD,
        FAST,
        FLEX;

        /** OpenAI's earlier name for fast is priority. */
        public static Tier recordedAs(String name) {
            return switch (name) {
                case "fast", "priority" -> FAST;
                case "flex" -> FLEX;
                default -> STANDARD;
            };
        }
    }

    /** For one request in the standard tier. */
    public static Billing of(Tokens tokens) {
        return new Billing(tokens.prompt(), 0, Tier.STANDARD);
    }
}
