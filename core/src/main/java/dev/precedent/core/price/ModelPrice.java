package dev.precedent.core.price;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.model.Billing;
import dev.precedent.core.model.Tokens;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One line of the price table, or one {@code price} setting. Immutable. */
public final class ModelPrice {
    private final String model;

    /** Keyed by the smallest prompt, in tokens, to which they apply. */
    private final NavigableMap<Long, Rates> rates = new TreeMap<>();

    private final Map<Billing.Tier, Double> multipliers = new EnumMap<>(Map.of(Billing.Tier.STANDARD, 1.0));

    /**
     * Parses {@code MODEL NAME=NUMBER...}. The rates after {@code over=N} are for prompts of more than N tokens.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public ModelPrice(String line) {
        List<String> words = List.of(line.strip().replaceAll("\\s*=\\s*", "=").split("\\s+", -1));
        model = words.getFirst();
        if (model.contains("=")) {
            throw new IllegalArgumentException(
                    "a price starts with its model, as in: price = my-model input=3 output=15");
        }
        long from = 0;
        Map<String, Double> named = new HashMap<>();
        for (String word : words.subList(1, words.size())) {
            String name = word.split("=", -1)[0].toLowerCase(Locale.ROOT);
            switch (name) {
                case "fast", "flex" -> multipliers.put(Billing.Tier.recordedAs(name), number(word));
                case "over" -> {
                    rates.put(from, Rates.of(named));
                    named.clear();
                    from = (long) number(word) + 1;
                }
                default -> {
                    if (!Rates.NAMES.contains(name)) {
                        throw new IllegalArgumentException("'%s' is not part of a price. Use %s, fast, flex or over."
                                .formatted(name, String.join(", ", Rates.NAMES)));
                    }
                    if (named.put(name, number(word)) != null) {
                        throw new IllegalArgumentException("the price gives %s twice.".formatted(name));
                    }
                }
            }
        }
        rates.put(from, Rates.of(named));
    }

    private static double number(String word) {
        String value = word.substring(word.indexOf('=') + 1);
        if (!value.matches("\\d{0,9}\\.?\\d{1,9}")) {
            throw new IllegalArgumentException("'%s' needs a plain number of 0 or more, such as 2.5.".formatted(word));
        }
        return Double.parseDouble(value);
    }

    String model() {
        return model;
    }

    /** Null if the response's service tier has no price. */
    @Nullable
    Double dollars(Tokens tokens, Billing billing) {
        Double multiplier = multipliers.get(billing.tier());
        Rates applied =
                requireNonNull(rates.floorEntry(Math.max(0, billing.prompt()))).getValue();
        return multiplier == null ? null : multiplier * applied.dollars(tokens, billing.hourCacheWrite());
    }
}
