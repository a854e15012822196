package dev.precedent.core.agent.opencode;

import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.agent.adapter.Runner;
import java.util.List;
import java.util.Optional;

/** Describes OpenCode. */
public final class OpenCodeAgent extends Agent {
    private static final OpenCodeAdapter ADAPTER = new OpenCodeAdapter(OpenCodeAdapter.AGENT);

    public OpenCodeAgent() {
        super("OpenCode", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        return ADAPTER.roots(home, "OPENCODE_DB");
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("opencode", "--session", id);
    }

    @Override
    public String sessionVariable() {
        return "OPENCODE_SESSION_ID";
    }

    @Override
    public Optional<Runner> runner() {
        return Optional.of(new OpenCodeRunner());
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new OpenCodeConnector());
    }
}
