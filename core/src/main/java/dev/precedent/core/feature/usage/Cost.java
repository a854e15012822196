package dev.precedent.core.feature.usage;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.core.model.Usage;
import dev.precedent.core.price.PriceTable;
import org.jspecify.annotations.Nullable;

/**
 * The recorded and the estimated cost of several responses, in US dollars. The two are never added.
 *
 * @param recorded null if no cost was recorded
 * @param recordedPartial whether some responses have no recorded cost
 * @param estimated null if no response has a price
 * @param estimatedPartial whether some responses have no price, or not all of their tokens were recorded
 */
public record Cost(
        @JsonIgnore @Nullable Double recorded,
        @JsonProperty("cost_partial") boolean recordedPartial,
        @JsonIgnore @Nullable Double estimated,
        @JsonProperty("estimated_cost_partial") boolean estimatedPartial) {
    public static final Cost NONE = new Cost(null, false, null, false);

    /** The cost of responses whose usage is not known. */
    public static final Cost UNKNOWN = new Cost(null, true, null, true);

    public static Cost of(Usage usage, PriceTable prices) {
        Double estimated = prices.estimate(usage);
        boolean partial = usage.basis() == Usage.Basis.PARTIAL;
        return new Cost(
                usage.cost(),
                partial || usage.cost() == null,
                estimated,
                partial || (estimated == null && usage.tokens().total() > 0));
    }

    public Cost plus(Cost other) {
        return new Cost(
                sum(recorded, other.recorded),
                recordedPartial || other.recordedPartial,
                sum(estimated, other.estimated),
                estimatedPartial || other.estimatedPartial);
    }

    @JsonProperty
    @Nullable
    Double cost() {
        return rounded(recorded);
    }

    @JsonProperty
    @Nullable
    Double estimatedCost() {
        return rounded(estimated);
    }

    private static @Nullable Double sum(@Nullable Double first, @Nullable Double second) {
        return first == null ? second : Double.valueOf(first + requireNonNullElse(second, 0.0));
    }

    private static @Nullable Double rounded(@Nullable Double dollars) {
        return dollars == null ? null : Math.round(dollars * 1e6) / 1e6;
    }
}
