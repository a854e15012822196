package dev.precedent.cli.manage;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Runner;
import dev.precedent.core.model.PrecedentException;
import java.util.stream.Stream;

/** The agents whose processes Precedent can start. Asking for any other is a usage error. */
public final class RunnableAgents {
    private RunnableAgents() {}

    public static Agent named(String name) {
        return all().filter(agent -> agent.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> cannotRun(name));
    }

    public static Runner requireRunner(Agent agent) {
        return agent.runner().orElseThrow(() -> cannotRun(agent.name()));
    }

    private static Stream<Agent> all() {
        return Agents.ALL.stream().filter(agent -> agent.runner().isPresent());
    }

    private static PrecedentException cannotRun(String name) {
        return PrecedentException.usage(
                "Precedent cannot run '%s'. It runs: %s. precedent copy --agent passes a session to one of them."
                        .formatted(name, all().map(Agent::name).collect(joining(", "))));
    }
}
