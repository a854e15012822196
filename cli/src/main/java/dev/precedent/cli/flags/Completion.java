package dev.precedent.cli.flags;

import static java.util.stream.Collectors.joining;

import dev.precedent.cli.operation.Operation;
import dev.precedent.core.model.Labelled;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Scripts that complete commands, flags and values. They start no JVM. */
public enum Completion implements Labelled {
    BASH,
    ZSH;

    /** The bash of macOS lacks this command, which picocli's script calls. */
    private static final String WITHOUT_COMPOPT = "type compopt >/dev/null 2>&1 || eval 'compopt() { :; }'\n";

    public String script(List<Operation<?>> operations) {
        String script = AutoComplete.bash("precedent", new CommandLine(CommandSpecs.root(operations)))
                + firstCommandTest(operations)
                + WITHOUT_COMPOPT;
        // picocli's script also runs in zsh. These lines let zsh load it from $fpath on the first key press.
        return this == BASH
                ? script
                : "#compdef precedent\n" + script
                        + "[[ ${funcstack[1]} != _precedent ]] || _bash_complete -o default -F _complete_precedent\n";
    }

    /** Replaces picocli's test, which takes any word for the command, also a later one such as "status" in a search. */
    private static String firstCommandTest(List<Operation<?>> operations) {
        return """
        function CompWordsContainsArray() {
          local word
          for word in "${COMP_WORDS[@]}"; do
            case $word in %s) [ "$word" = "$1" ]; return ;; esac
          done
          return 1
        }
        """.formatted(operations.stream().map(Operation::name).collect(joining("|")));
    }
}
