package dev.precedent.cli.setup;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.connection.Connection;
import dev.precedent.core.model.Labelled;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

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
                || connection.installation().programs().stream().anyMatch(program -> isOnPath(program, home));
    }

    private static boolean isOnPath(String program, Home home) {
        return Stream.of(home.variables().getOrDefault("PATH", "").split(":", -1))
                .anyMatch(folder -> folder.startsWith("/") && Files.isExecutable(Path.of(folder, program)));
    }
}
