package dev.precedent.core.agent.openclaw;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.util.List;

/** Describes OpenClaw. */
public final class OpenClawAgent extends Agent {
    private static final Adapter SESSIONS = new OpenClawAdapter();

    public OpenClawAgent() {
        super("OpenClaw", SESSIONS, OpenClawAdapter.DATABASE);
    }

    @Override
    public List<Root> roots(Home home) {
        return Root.of(
                SESSIONS,
                home.resolve("OPENCLAW_STATE_DIR", ".openclaw").resolve("agents"),
                home.folder().resolve(".clawdbot/agents"),
                home.folder().resolve(".moltbot/agents"));
    }
}
