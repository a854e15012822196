package dev.precedent.core.feature.usage;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import org.jspecify.annotations.Nullable;

/**
 * What some responses used.
 *
 * @param cost of those for which one was recorded; null if there is none
 * @param peak the fullest that a context window was; 0 if that is not known
 * @param last how full it was after the latest of them
 * @param limit the window's size then; 0 if that is not known
 * @param partial whether more is known to have been used than was recorded
 */
public record UsageTotal(Tokens tokens, @Nullable Double cost, long peak, long last, long limit, boolean partial) {
    static final UsageTotal ZERO = new UsageTotal(Tokens.NONE, null, 0, 0, 0, false);

    UsageTotal plus(Usage usage) {
        Double total = usage.cost() == null ? cost : Double.valueOf(usage.cost() + requireNonNullElse(cost, 0.0));
        return new UsageTotal(
                tokens.plus(usage.tokens()),
                total,
                Math.max(peak, usage.context()),
                usage.context() == 0 ? last : usage.context(),
                usage.contextLimit() == 0 ? limit : usage.contextLimit(),
                partial || usage.basis() == Usage.Basis.PARTIAL);
    }
}
