package dev.precedent.core.price;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.Usage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The shipped prices, and the user's own, which replace them model by model. Thread-safe. */
public final class PriceTable {
    private final Map<String, ModelPrice> configured;
    private final Map<String, Optional<ModelPrice>> byRecordedName = new ConcurrentHashMap<>();

    /** Of two prices for one model, the later counts. */
    public PriceTable(List<ModelPrice> configured) {
        this.configured = byKey(configured);
    }

    /** The day of the shipped prices. */
    public LocalDate date() {
        return Shipped.DATE;
    }

    /** In US dollars; null if there are no tokens, or no price for them. */
    public @Nullable Double estimate(Usage usage) {
        return price(usage)
                .filter(price -> usage.tokens().total() > 0)
                .map(price -> price.dollars(usage.tokens(), usage.billing()))
                .orElse(null);
    }

    public boolean hasModelOf(Usage usage) {
        return price(usage).isPresent();
    }

    private Optional<ModelPrice> price(Usage usage) {
        return byRecordedName.computeIfAbsent(
                requireNonNullElse(usage.model(), ""),
                name -> Stream.of(configured, Shipped.PRICES)
                        .flatMap(prices -> ModelName.keys(name).stream().map(prices::get))
                        .filter(Objects::nonNull)
                        .findFirst());
    }

    private static Map<String, ModelPrice> byKey(List<ModelPrice> prices) {
        Map<String, ModelPrice> byKey = new HashMap<>();
        for (ModelPrice price : prices) {
            byKey.put(ModelName.key(price.model()), price);
        }
        return byKey;
    }

    /** A separate class, so that only queries that need the table read it. Its first line is its date. */
    private static final class Shipped {
        private static final List<String> LINES = lines();
        static final LocalDate DATE = LocalDate.parse(LINES.getFirst());
        static final Map<String, ModelPrice> PRICES =
                byKey(LINES.stream().skip(1).map(ModelPrice::new).toList());

        private static List<String> lines() {
            try (InputStream in = requireNonNull(PriceTable.class.getResourceAsStream("prices.txt"))) {
                return new String(in.readAllBytes(), UTF_8)
                        .lines()
                        .filter(line -> !line.isBlank() && !line.startsWith("#"))
                        .toList();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
