package dev.precedent.core.agent.copilot;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.agent.adapter.Runner;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Describes Copilot CLI. */
public final class CopilotAgent extends Agent {
    private static final Adapter ADAPTER = new CopilotAdapter();

    public CopilotAgent() {
        super("Copilot CLI", ADAPTER);
    }

    static Path folder(Home home) {
        return home.resolve("COPILOT_HOME", ".copilot");
    }

    @Override
    public List<Root> roots(Home home) {
        Path folder = folder(home);
        return Root.of(ADAPTER, folder.resolve("session-state"), folder.resolve(CopilotAdapter.OLD_SESSIONS));
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("copilot", "--resume", id);
    }

    @Override
    public String sessionVariable() {
        return "COPILOT_AGENT_SESSION_ID";
    }

    @Override
    public Optional<Runner> runner() {
        return Optional.of(new CopilotRunner());
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new CopilotConnector());
    }
}
