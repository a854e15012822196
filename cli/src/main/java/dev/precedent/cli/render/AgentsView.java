package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Coverage;
import dev.precedent.indexer.admin.AgentSurvey;
import dev.precedent.indexer.admin.AgentSurvey.Findings;
import dev.precedent.indexer.admin.AgentSurvey.Place;
import java.util.List;
import java.util.function.Predicate;

/** Formats the result of {@code agents}. */
public final class AgentsView {
    private AgentsView() {}

    /** The agents and places that have history, and the other agents by name. */
    public static String overview(Answer<AgentSurvey> answer) {
        List<Findings> agents = answer.value().agents();
        String others = names(agents, agent -> !agent.hasHistory());
        return agents.stream()
                        .filter(Findings::hasHistory)
                        .map(agent -> text(agent, Place::hasHistory))
                        .collect(joining())
                + (others.isEmpty() ? "" : "nothing found: " + others + "\n")
                + notes(agents)
                + coverage(answer.coverage())
                + "next: precedent agents --agent NAME lists every place that is looked in\n";
    }

    /** Every agent of the answer, with all its places. */
    public static String detailed(Answer<AgentSurvey> answer) {
        List<Findings> agents = answer.value().agents();
        return agents.stream().map(agent -> text(agent, place -> true)).collect(joining())
                + notes(agents)
                + coverage(answer.coverage());
    }

    private static String text(Findings agent, Predicate<Place> shown) {
        Table places = new Table();
        agent.places().stream().filter(shown).forEach(place -> places.row("  " + place.path(), found(place)));
        return "%s (%s): %s, %s in the store\n%s"
                .formatted(
                        agent.agent(),
                        agent.product(),
                        Amounts.count(agent.files(), "file"),
                        Amounts.count(agent.sessions(), "session"),
                        places);
    }

    private static String found(Place place) {
        return (place.exists() ? Amounts.count(place.files(), "file") : "absent")
                + (place.sessions() == 0 ? "" : ", " + Amounts.count(place.sessions(), "session"));
    }

    /** Says how to add the history that lies in no fixed place. */
    private static String notes(List<Findings> agents) {
        String inProjects = agents.stream()
                .filter(agent -> !agent.projectFiles().isEmpty())
                .map(agent -> agent.agent() + " (" + String.join(", ", agent.projectFiles()) + ")")
                .collect(joining(", "));
        String exported = names(agents, Findings::exportsOnly);
        return (inProjects.isEmpty()
                        ? ""
                        : "found in project folders that the history knows, or by precedent sync PATH: " + inProjects
                                + "\n")
                + (exported.isEmpty() ? "" : "found only in an export, by precedent sync PATH: " + exported + "\n");
    }

    private static String names(List<Findings> agents, Predicate<Findings> test) {
        return agents.stream().filter(test).map(Findings::agent).collect(joining(", "));
    }

    /** With no history, the usual line would point to this command. */
    private static String coverage(Coverage coverage) {
        return (coverage.lookedIn().isEmpty() ? CoverageView.text(coverage) : CoverageView.noHistory(coverage)) + "\n";
    }
}
