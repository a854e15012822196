package dev.precedent.core.agent.claude;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.agent.adapter.Runner;
import java.util.List;
import java.util.Optional;

/** Describes Claude Code. */
public final class ClaudeAgent extends Agent {
    private static final Adapter ADAPTER = new ClaudeAdapter();

    public ClaudeAgent() {
        super("Claude Code", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        return Root.of(ADAPTER, ClaudeFiles.roots(home));
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("claude", "--resume", id);
    }

    @Override
    public String sessionVariable() {
        return "CLAUDE_CODE_SESSION_ID";
    }

    @Override
    public Optional<Runner> runner() {
        return Optional.of(new ClaudeRunner());
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new ClaudeConnector());
    }
}
