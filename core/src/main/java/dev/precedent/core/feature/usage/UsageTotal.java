package dev.precedent.core.feature.usage;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import org.jspecify.annotations.Nullable;

/**
 * The summed usage of several responses.
 *
 * @param peakContext the largest context size in tokens; 0 if unknown
 * @param finalContext the context size after the latest response
 * @param contextLimit the size of the context window at that time; 0 if unknown
 * @param partial whether more is known to have been used than was recorded
 */
public record UsageTotal(
        @JsonUnwrapped Tokens tokens,
        @JsonUnwrapped Cost cost,
        @JsonIgnore long peakContext,
        @JsonIgnore long finalContext,
        @JsonIgnore long contextLimit,
        boolean partial) {
    static final UsageTotal ZERO = new UsageTotal(Tokens.NONE, Cost.NONE, 0, 0, 0, false);

    UsageTotal plus(Usage usage, Cost itsCost) {
        return new UsageTotal(
                tokens.plus(usage.tokens()),
                cost.plus(itsCost),
                Math.max(peakContext, usage.context()),
                usage.context() == 0 ? finalContext : usage.context(),
                usage.contextLimit() == 0 ? contextLimit : usage.contextLimit(),
                partial || usage.basis() == Usage.Basis.PARTIAL);
    }

    /** For a total over several context windows, whose last size and limit mean nothing. */
    UsageTotal withoutWindow() {
        return new UsageTotal(tokens, cost, peakContext, 0, 0, partial);
    }

    /** For a total that leaves out responses. */
    UsageTotal plusUnknownCost() {
        return new UsageTotal(tokens, cost.plus(Cost.UNKNOWN), peakContext, finalContext, contextLimit, partial);
    }

    record ContextSize(
            @Nullable Long peak,
            @JsonProperty("final") @Nullable Long last,
            @Nullable Long limit) {}

    @JsonProperty
    ContextSize context() {
        return new ContextSize(
                peakContext == 0 ? null : peakContext,
                finalContext == 0 ? null : finalContext,
                contextLimit == 0 ? null : contextLimit);
    }
}
