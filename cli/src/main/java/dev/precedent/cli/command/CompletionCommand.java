package dev.precedent.cli.command;

import dev.precedent.cli.flags.Completion;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Help;

@Help(description = "Print a script that completes commands, flags and their values.", footer = """
        Example:
          precedent completion bash > ~/.local/share/bash-completion/completions/precedent
        """)
record CompletionCommand(
        @Param(positional = true, required = true, label = "SHELL", help = "bash or zsh.")
        Completion shell) implements Operation.Command {
    @Override
    public int run(Context context) {
        record Output(String script) {}
        String script = shell.script(Operations.ALL);
        context.print(new Output(script), style -> script);
        return Exit.OK;
    }
}
