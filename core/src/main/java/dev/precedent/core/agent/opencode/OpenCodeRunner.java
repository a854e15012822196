package dev.precedent.core.agent.opencode;

import dev.precedent.core.agent.adapter.CommandWords;
import dev.precedent.core.agent.adapter.Runner;
import java.util.List;

/** Runs OpenCode. */
final class OpenCodeRunner implements Runner {
    @Override
    public List<String> command(Run run) {
        return new CommandWords("opencode")
                .when(run.headless(), "run")
                .when(!run.first(), "--session", run.id())
                .option("--model", run.model())
                .add(run.flags())
                .joined("--prompt", run.message())
                .list();
    }

    @Override
    public boolean takesId() {
        return false;
    }
}
