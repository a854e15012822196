package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Flags;
import dev.precedent.core.feature.read.ReadRequest;
import dev.precedent.core.model.PrecedentException;
import java.util.Optional;

/** The flag {@code --max-chars}. */
final class BudgetOption {
    private final Flag<Optional<Integer>> maxCharacters;

    BudgetOption(Flags flags) {
        maxCharacters = flags.optionalNumber("--max-chars", "The most text to print (default: 6000; 0 for no limit).");
    }

    int get() {
        return orElse(ReadRequest.DEFAULT_CHARACTERS);
    }

    /** Whoever asks for a number of items gets them all, unless they also give a budget. */
    int unlessGiven(Optional<Integer> limit) {
        return limit.isPresent() ? orElse(0) : get();
    }

    private int orElse(int usual) {
        int characters = maxCharacters.get().orElse(usual);
        if (characters < 0) {
            throw PrecedentException.usage("--max-chars cannot be negative. Use 0 for no limit.");
        }
        return characters == 0 ? Integer.MAX_VALUE : characters;
    }
}
