package dev.precedent.core.agent.zed;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.util.List;

/** Describes Zed. */
public final class ZedAgent extends Agent {
    private static final Adapter ADAPTER = new ZedAdapter();

    public ZedAgent() {
        super("Zed", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        String database = "threads/threads.db";
        return Root.of(
                ADAPTER,
                home.data().resolve("zed").resolve(database),
                home.resolve("FLATPAK_XDG_DATA_HOME", ".var/app/dev.zed.Zed/data")
                        .resolve("zed")
                        .resolve(database),
                home.macData().resolve("Zed").resolve(database),
                home.windowsData().resolve("Zed").resolve(database));
    }
}
