package dev.precedent.core.agent.goose;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.util.List;

/** Describes Goose. */
public final class GooseAgent extends Agent {
    private static final Adapter ADAPTER = new GooseAdapter();

    public GooseAgent() {
        super("Goose", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        return Root.of(
                ADAPTER,
                home.resolve("GOOSE_PATH_ROOT", home.windowsSettings().resolve("Block/goose"))
                        .resolve("data/sessions"),
                home.data().resolve("goose/sessions"));
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("goose", "session", "--resume", "--session-id", id);
    }
}
