package dev.precedent.core.request;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.Param;
import org.jspecify.annotations.Nullable;

/** The limit on the length of a text answer. */
public record Budget(
        @Param(help = "The most text to print (default: 6000; 0 for no limit).") @Nullable
        Integer maxChars) implements Param.Group {
    private static final int DEFAULT = 6000;

    /** The limit in characters; {@code Integer.MAX_VALUE} if there is none. */
    public int characters() {
        return characters(false);
    }

    /** The same, with no default limit if {@code wantsAll}: a caller who asks for N items expects N. */
    public int characters(boolean wantsAll) {
        int characters = requireNonNullElse(maxChars, wantsAll ? 0 : DEFAULT);
        return characters == 0 ? Integer.MAX_VALUE : characters;
    }
}
