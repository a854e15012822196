package dev.precedent.core.agent.pi;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.agent.adapter.Runner;
import java.io.File;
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
        Path agent = folder(home);
        return Root.of(
                ADAPTER,
                agent.resolve("sessions"),
                home.resolve("PI_CODING_AGENT_SESSION_DIR", configuredFolder(agent)));
    }

    private static String configuredFolder(Path agent) {
        String folder = JsonFiles.optional(agent.resolve("settings.json")).text("sessionDir");
        return new File(folder).isAbsolute() || folder.startsWith("~/")
                ? folder.replaceFirst("^~/", "")
                : agent.resolve("sessions").toString();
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
