package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.util.List;

/** Describes Roo Code. */
public final class RooAgent extends Agent {
    private static final TaskAdapter TASKS =
            new TaskAdapter("roo", "rooveterinaryinc.roo-cline", "roo-cline.customStoragePath");

    public RooAgent() {
        super("Roo Code", TASKS);
    }

    @Override
    public List<Root> roots(Home home) {
        return TASKS.roots(home, home.folder().resolve(".vscode-mock/global-storage"));
    }

    @Override
    public List<String> resume(String id, String file) {
        return file.contains(".vscode-mock") ? List.of("roo", "--session-id", id) : List.of();
    }
}
