package dev.precedent.cli.command;

import static java.util.stream.Collectors.joining;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.AgentsView;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.admin.AgentSurvey;
import java.util.List;

@Help(description = """
        List the agents, where their history is looked for, and what is there.
        Does not sync, and needs no store.
        """, footer = """
        Examples:
          precedent agents
          precedent agents --agent cursor
        """)
record AgentsCommand(
        @Param(name = "agent", label = "NAME", help = "Only this agent, with every place that is looked in.")
        List<String> names)
        implements Operation.Command {

    @Override
    public int run(Context context) {
        List<Agent> agents = names.isEmpty()
                ? Agents.ALL
                : names.stream().map(AgentsCommand::named).distinct().toList();
        Answer<AgentSurvey> answer = context.engine().survey(agents);
        return context.respond(
                answer, style -> names.isEmpty() ? AgentsView.overview(answer) : AgentsView.detailed(answer));
    }

    private static Agent named(String name) {
        return Agents.ALL.stream()
                .filter(agent -> agent.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> PrecedentException.usage("'%s' is not a valid --agent. Use one of: %s."
                        .formatted(name, Agents.ALL.stream().map(Agent::name).collect(joining(", ")))));
    }
}
