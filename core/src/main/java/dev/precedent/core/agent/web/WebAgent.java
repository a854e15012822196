package dev.precedent.core.agent.web;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.util.List;

/** Describes a chat site, whose history is only in the exports that a person gives to {@code sync}. */
public final class WebAgent extends Agent {
    public WebAgent(String product, Adapter adapter) {
        super(product, adapter);
    }

    @Override
    public List<Root> roots(Home home) {
        return List.of();
    }
}
