package dev.precedent.core.agents;

import dev.precedent.core.adapter.Adapter;
import dev.precedent.core.adapter.claude.ClaudeAdapter;
import dev.precedent.core.adapter.codex.CodexAdapter;
import dev.precedent.core.model.PrecedentException;
import java.util.List;

/** The agents whose transcripts Precedent reads. */
public final class Agents {
    public static final List<Adapter> ALL = List.of(new ClaudeAdapter(), new CodexAdapter());

    private Agents() {}

    public static Adapter require(String agent) {
        for (Adapter adapter : ALL) {
            if (adapter.agent().equals(agent)) {
                return adapter;
            }
        }
        throw new PrecedentException(
                PrecedentException.Kind.STORE_INCOMPATIBLE,
                "History of an agent called '%s' needs a newer release of Precedent. Upgrade it.".formatted(agent));
    }
}
