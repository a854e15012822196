package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.agent.opencode.OpenCodeAdapter;
import java.util.List;

/** Describes Kilo Code. */
public final class KiloAgent extends Agent {
    private static final OpenCodeAdapter DATABASE = new OpenCodeAdapter("kilo");
    private static final TaskAdapter TASKS =
            new TaskAdapter("kilo", "kilocode.kilo-code", "kilo-code.customStoragePath");

    public KiloAgent() {
        super("Kilo Code", DATABASE, TASKS);
    }

    @Override
    public List<Root> roots(Home home) {
        List<Root> roots = DATABASE.roots(home, "KILO_DB");
        roots.addAll(TASKS.roots(home, home.folder().resolve(".kilocode/cli/global")));
        return roots;
    }

    @Override
    public List<String> resume(String id, String file) {
        return id.startsWith("ses_") ? List.of("kilo", "--session", id) : List.of();
    }
}
