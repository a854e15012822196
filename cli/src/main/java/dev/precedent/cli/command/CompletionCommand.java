package dev.precedent.cli.command;

import dev.precedent.cli.flags.Completion;
import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Flags;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.JsonObject;
import dev.precedent.core.model.Labelled;
import java.util.LinkedHashMap;
import java.util.Map;

final class CompletionCommand extends Action {
    private enum Shell implements Labelled {
        BASH,
        ZSH
    }

    private final Flag<String> shell = flags.operand("SHELL", "bash or zsh.");

    @Override
    Help help() {
        return new Help("Print a script that completes commands and flags.", """
                Example:
                  precedent completion bash > ~/.local/share/bash-completion/completions/precedent
                """);
    }

    @Override
    int run(Context context) {
        Map<String, Flags> commands = new LinkedHashMap<>();
        for (Command command : Command.values()) {
            commands.put(command.label(), command.ready().flags());
        }
        String script = switch (Labelled.parse(Shell.values(), "shell", shell.get())) {
            case BASH -> Completion.bash(commands);
            case ZSH -> Completion.zsh(commands);
        };
        context.print(() -> JsonObject.root().put("script", script), style -> script);
        return Exit.OK;
    }
}
