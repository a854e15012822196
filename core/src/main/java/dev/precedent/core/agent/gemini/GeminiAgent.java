package dev.precedent.core.agent.gemini;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.agent.adapter.Runner;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Describes Gemini CLI. */
public final class GeminiAgent extends Agent {
    private static final Adapter ADAPTER = new GeminiAdapter();

    public GeminiAgent() {
        super("Gemini CLI", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        Path base = home.resolve("GEMINI_CLI_HOME", "");
        return Root.of(ADAPTER, base.resolve(".gemini/tmp"), base.resolve(".cache/.gemini/tmp"));
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("gemini", "--resume", id);
    }

    @Override
    public Optional<Runner> runner() {
        return Optional.of(new GeminiRunner());
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new GeminiConnector());
    }
}
