package dev.precedent.core.agent.codex;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.agent.adapter.Runner;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Describes Codex. */
public final class CodexAgent extends Agent {
    private static final Adapter ADAPTER = new CodexAdapter();

    public CodexAgent() {
        super("Codex", ADAPTER);
    }

    static Path folder(Home home) {
        return home.resolve("CODEX_HOME", ".codex");
    }

    @Override
    public List<Root> roots(Home home) {
        Path root = folder(home);
        return Root.of(
                ADAPTER,
                root.resolve("sessions"),
                root.resolve("archived_sessions"),
                root.resolve(CodexAdapter.TITLES),
                root.resolve(CodexAdapter.HISTORY),
                root.resolve(CodexAdapter.ATTACHMENTS));
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("codex", "resume", id);
    }

    @Override
    public String sessionVariable() {
        return "CODEX_THREAD_ID";
    }

    @Override
    public Optional<Runner> runner() {
        return Optional.of(new CodexRunner());
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new CodexConnector());
    }
}
