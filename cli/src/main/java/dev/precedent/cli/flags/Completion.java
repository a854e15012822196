package dev.precedent.cli.flags;

import dev.precedent.cli.operation.Operation;
import dev.precedent.core.model.Labelled;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Scripts that complete commands, flags and values. They start no JVM. */
public enum Completion implements Labelled {
    BASH,
    ZSH;

    public String script(List<Operation<?>> operations) {
        String script = AutoComplete.bash("precedent", new CommandLine(CommandSpecs.root(operations)));
        // picocli's script also runs in zsh. These lines let zsh load it from $fpath on the first key press.
        return this == BASH
                ? script
                : "#compdef precedent\n" + script
                        + "[[ ${funcstack[1]} != _precedent ]] || _bash_complete -o default -F _complete_precedent\n";
    }
}
