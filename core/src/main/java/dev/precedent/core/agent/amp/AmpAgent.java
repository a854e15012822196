package dev.precedent.core.agent.amp;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.util.List;

/** Describes Amp. */
public final class AmpAgent extends Agent {
    private static final Adapter ADAPTER = new AmpAdapter();

    public AmpAgent() {
        super("Amp", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        return Root.of(ADAPTER, home.data().resolve("amp/threads"));
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("amp", "threads", "continue", id);
    }
}
