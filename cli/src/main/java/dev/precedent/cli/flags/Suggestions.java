package dev.precedent.cli.flags;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.text.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.UnmatchedArgumentException;

/** Guesses what a mistyped command or flag meant. */
final class Suggestions {
    private static final int MAX_EDITS = 2;

    private Suggestions() {}

    /** A sentence with a leading space, or nothing if no name is close. */
    static String of(String typed, CommandSpec spec) {
        List<String> guesses = new UnmatchedArgumentException(new CommandLine(spec), List.of(typed)).getSuggestions();
        Set<String> names = typed.startsWith("-")
                ? spec.optionsMap().keySet()
                : spec.subcommands().keySet();
        // picocli offers names that merely share letters, and misses a typo in a flag's first two.
        String close = Stream.concat(
                        guesses.stream().filter(name -> name.startsWith(typed)),
                        names.stream()
                                .filter(name -> Spelling.distance(typed.toLowerCase(Locale.ROOT), name)
                                        <= Math.min(MAX_EDITS, typed.length() / 3)))
                .distinct()
                .collect(joining(" or "));
        return close.isEmpty() ? "" : " Did you mean " + close + "?";
    }
}
