package dev.precedent.core.agent.gemini;

import dev.precedent.core.agent.adapter.CommandWords;
import dev.precedent.core.agent.adapter.Runner;
import java.util.List;

/** Runs Gemini CLI, which is headless when its input is no terminal. */
final class GeminiRunner implements Runner {
    @Override
    public List<String> command(Run run) {
        return new CommandWords("gemini")
                .option(run.first() ? "--session-id" : "--resume", run.id())
                .option("--model", run.model())
                .add(run.flags())
                .joined("--prompt-interactive", run.message())
                .list();
    }
}
