package dev.precedent.core.agent.antigravity;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.util.ArrayList;
import java.util.List;

/** Describes Antigravity. */
public final class AntigravityAgent extends Agent {
    private static final Adapter ADAPTER = new AntigravityAdapter();

    public AntigravityAgent() {
        super("Antigravity", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        List<Root> roots = new ArrayList<>();
        for (String name : List.of("antigravity", "antigravity-ide", "antigravity-cli")) {
            roots.add(new Root(home.folder().resolve(".gemini").resolve(name), ADAPTER));
        }
        return roots;
    }

    @Override
    public List<String> resume(String id, String file) {
        return file.contains("antigravity-cli") ? List.of("agy", "--conversation=" + id) : List.of();
    }
}
