package dev.precedent.core.agent.aider;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.nio.file.Path;
import java.util.List;

/** Describes Aider. */
public final class AiderAgent extends Agent {
    private static final Adapter ADAPTER = new AiderAdapter();

    public AiderAgent() {
        super("Aider", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        return Root.of(ADAPTER, home.resolve("AIDER_CHAT_HISTORY_FILE", AiderAdapter.FILE));
    }

    @Override
    public List<Root> projectFiles() {
        return Root.of(ADAPTER, Path.of(AiderAdapter.FILE));
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("aider", "--restore-chat-history");
    }
}
