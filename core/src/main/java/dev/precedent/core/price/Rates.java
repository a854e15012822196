package dev.precedent.core.price;

import dev.precedent.core.model.Tokens;
import java.util.List;
import java.util.Map;

/** US dollars for a million tokens of each kind. */
record Rates(double input, double output, double cacheRead, double cacheWrite, double hourCacheWrite) {
    static final List<String> NAMES = List.of("input", "output", "cache_read", "cache_write", "cache_write_1h");

    /** Cached tokens with no rate of their own are priced as input. */
    static Rates of(Map<String, Double> named) {
        Double input = named.get("input");
        Double output = named.get("output");
        if (input == null || output == null) {
            throw new IllegalArgumentException(
                    "a price needs input and output, also after over=, as in: price = my-model input=3 output=15");
        }
        double cacheWrite = named.getOrDefault("cache_write", input);
        return new Rates(
                input,
                output,
                named.getOrDefault("cache_read", input),
                cacheWrite,
                named.getOrDefault("cache_write_1h", cacheWrite));
    }

    double dollars(Tokens tokens, long writtenForAnHour) {
        long hour = Math.min(writtenForAnHour, tokens.cacheWrite());
        return (tokens.input() * input
                        + tokens.output() * output
                        + tokens.cacheRead() * cacheRead
                        + (tokens.cacheWrite() - hour) * cacheWrite
                        + hour * hourCacheWrite)
                / 1e6;
    }
}
