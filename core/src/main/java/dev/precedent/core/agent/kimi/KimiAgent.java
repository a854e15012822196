package dev.precedent.core.agent.kimi;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.util.List;

/** Describes Kimi. */
public final class KimiAgent extends Agent {
    private static final Adapter ADAPTER = new KimiAdapter();

    public KimiAgent() {
        super("Kimi", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        return Root.of(
                ADAPTER,
                home.resolve("KIMI_SHARE_DIR", ".kimi").resolve("sessions"),
                home.resolve("KIMI_CODE_HOME", ".kimi-code").resolve("sessions"));
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("kimi", "--session", id);
    }
}
