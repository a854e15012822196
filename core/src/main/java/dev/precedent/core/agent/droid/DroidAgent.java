package dev.precedent.core.agent.droid;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.util.List;

/** Describes Factory Droid. */
public final class DroidAgent extends Agent {
    private static final Adapter ADAPTER = new DroidAdapter();

    public DroidAgent() {
        super("Factory Droid", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        return Root.of(
                ADAPTER, home.resolve("FACTORY_HOME_OVERRIDE", home.folder()).resolve(".factory/sessions"));
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("droid", "--resume", id);
    }
}
