package dev.precedent.core.agent.copilot;

import dev.precedent.core.agent.adapter.CommandWords;
import dev.precedent.core.agent.adapter.Runner;
import java.util.List;

/** Runs Copilot CLI, which is headless when its input is no terminal. */
final class CopilotRunner implements Runner {
    @Override
    public List<String> command(Run run) {
        return new CommandWords("copilot")
                .joined(run.first() ? "--session-id" : "--resume", run.id())
                .option("--model", run.model())
                .add(run.flags())
                .joined("--interactive", run.message())
                .list();
    }
}
