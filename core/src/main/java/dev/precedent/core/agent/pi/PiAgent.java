package dev.precedent.core.agent.pi;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.FolderSetting;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.agent.adapter.Runner;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Describes pi. */
public final class PiAgent extends Agent {
    private static final Adapter ADAPTER = new PiAdapter();

    public PiAgent() {
        super("pi", ADAPTER);
    }

    static Path folder(Home home) {
        return home.resolve("PI_CODING_AGENT_DIR", ".pi/agent");
    }

    @Override
    public List<Root> roots(Home home) {
        Path sessions = folder(home).resolve("sessions");
        return Root.of(
                ADAPTER,
                sessions,
                home.resolve(
                        "PI_CODING_AGENT_SESSION_DIR", configuredFolder(home).orElse(sessions)));
    }

    /** Empty if the setting is absent, relative to each project, or not a path on this system. */
    private static Optional<Path> configuredFolder(Home home) {
        return FolderSetting.parse(
                JsonFiles.optional(folder(home).resolve("settings.json")).text("sessionDir"), home);
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("pi", "--session", file);
    }

    @Override
    public String sessionVariable() {
        return "PI_SESSION_ID";
    }

    @Override
    public Optional<Runner> runner() {
        return Optional.of(new PiRunner());
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new PiConnector());
    }
}
