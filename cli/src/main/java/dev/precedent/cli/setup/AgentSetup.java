package dev.precedent.cli.setup;

import dev.precedent.cli.process.Programs;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.connection.Connection;
import dev.precedent.core.model.Labelled;
import java.nio.file.Files;
import java.util.List;

/** An agent that setup can connect, as {@code --agent} names it. */
public record AgentSetup(Agent agent) implements Labelled {
    public static List<AgentSetup> all() {
        return Agents.ALL.stream()
                .filter(agent -> agent.connector().isPresent())
                .map(AgentSetup::new)
                .toList();
    }

    public static AgentSetup parse(String name) {
        return Labelled.parse(all().toArray(AgentSetup[]::new), "--agent", name);
    }

    @Override
    public String name() {
        return agent.name();
    }

    public Connection connection(Home home) {
        return agent.connector().orElseThrow().connection(home);
    }

    boolean isInstalled(Home home) {
        Connection connection = connection(home);
        return connection.installation().folders().stream().anyMatch(Files::isDirectory)
                || connection.server().files().inUse().stream().anyMatch(Files::exists)
                || connection.installation().programs().stream()
                        .anyMatch(program ->
                                Programs.find(program, home.variables()).isPresent());
    }
}
