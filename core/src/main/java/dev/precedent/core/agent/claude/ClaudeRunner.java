package dev.precedent.core.agent.claude;

import dev.precedent.core.agent.adapter.CommandWords;
import dev.precedent.core.agent.adapter.Runner;
import java.util.List;
import java.util.Optional;

/** Runs Claude Code. */
final class ClaudeRunner implements Runner {
    @Override
    public List<String> command(Run run) {
        String message = run.message();
        return new CommandWords("claude")
                .when(run.headless(), "-p")
                .option(run.first() ? "--session-id" : "--resume", run.id())
                .option("--model", run.model())
                .option("--append-system-prompt", run.systemPrompt())
                .add(run.flags())
                // Even after the dashes, a word such as "update" would name a command.
                .option("--", message != null && message.matches("[a-z][a-z-]*") ? message + " " : message)
                .list();
    }

    @Override
    public boolean takesSystemPrompt() {
        return true;
    }

    /** A fork is written only once it has a message, and renaming is one that needs no model. */
    @Override
    public Optional<Fork> fork(String id, String file, String newId, String name) {
        return Optional.of(new Fork(
                List.of("claude", "-p", "--resume", id, "--fork-session", "--session-id", newId), "/rename " + name));
    }
}
