package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Describes Cline. */
public final class ClineAgent extends Agent {
    private static final Adapter SESSIONS = new SessionAdapter();
    private static final TaskAdapter TASKS = new TaskAdapter("cline", "saoudrizwan.claude-dev", "");

    public ClineAgent() {
        super("Cline", SESSIONS, TASKS);
    }

    static Path folder(Home home) {
        return home.resolve("CLINE_DIR", ".cline");
    }

    static Path dataFolder(Home home) {
        return home.resolve("CLINE_DATA_DIR", folder(home).resolve("data"));
    }

    @Override
    public List<Root> roots(Home home) {
        Path data = dataFolder(home);
        List<Root> roots = TASKS.roots(home, data);
        roots.add(new Root(home.resolve("CLINE_SESSION_DATA_DIR", data.resolve("sessions")), SESSIONS));
        return roots;
    }

    @Override
    public List<String> resume(String id, String file) {
        return file.endsWith(".messages.json") ? List.of("cline", "--id", id) : List.of();
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new ClineConnector());
    }
}
