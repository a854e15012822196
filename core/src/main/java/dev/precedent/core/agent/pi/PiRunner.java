package dev.precedent.core.agent.pi;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.CommandWords;
import dev.precedent.core.agent.adapter.Runner;
import java.util.List;
import java.util.Optional;

/** Runs pi. */
final class PiRunner implements Runner {
    @Override
    public List<String> command(Run run) {
        String prompt = run.systemPrompt();
        String message = run.message();
        return new CommandWords("pi")
                .when(run.headless(), "-p")
                .option(run.first() ? "--session-id" : "--session", requireNonNullElse(run.file(), run.id()))
                .option("--model", run.model())
                // pi would read a file in place of a system prompt that is a path, or of a message that starts with @.
                .option("--append-system-prompt", prompt == null ? null : prompt + "\n")
                .add(run.flags())
                .option("--", message != null && message.startsWith("@") ? " " + message : message)
                .list();
    }

    @Override
    public boolean takesSystemPrompt() {
        return true;
    }

    @Override
    public Optional<Fork> fork(String id, String file, String newId, String name) {
        return Optional.of(new Fork(List.of("pi", "-p", "--fork", file, "--session-id", newId), ""));
    }
}
