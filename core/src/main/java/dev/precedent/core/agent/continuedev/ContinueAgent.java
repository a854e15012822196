package dev.precedent.core.agent.continuedev;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.util.List;

/** Describes Continue. */
public final class ContinueAgent extends Agent {
    private static final Adapter ADAPTER = new ContinueAdapter();

    public ContinueAgent() {
        super("Continue", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        return Root.of(ADAPTER, home.resolve("CONTINUE_GLOBAL_DIR", ".continue").resolve("sessions"));
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("cn", "--fork", id);
    }
}
