package dev.precedent.core.agent.botbandit;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.util.List;

/** Describes BotBandit. */
public final class BotBanditAgent extends Agent {
    private static final Adapter ADAPTER = new BotBanditAdapter();

    public BotBanditAgent() {
        super("BotBandit", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        return Root.of(ADAPTER, home.folder().resolve(".botbandit/sessions"));
    }
}
