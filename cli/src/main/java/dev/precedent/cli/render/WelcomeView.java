package dev.precedent.cli.render;

import dev.precedent.indexer.admin.AgentSurvey;
import java.util.List;

/** What {@code precedent} says when it is given no command. */
public final class WelcomeView {
    private WelcomeView() {}

    public static String text(AgentSurvey survey, Style style) {
        List<AgentSurvey.Findings> found = survey.agents().stream()
                .filter(AgentSurvey.Findings::hasHistory)
                .toList();
        return "Precedent searches what coding agents and their users said and did, with citations.\n\n"
                + (found.isEmpty() ? nothing(style) : history(found, style))
                + "\nprecedent --help lists all commands.\n";
    }

    private static String nothing(Style style) {
        return "It found no agent's history here. Try:\n"
                + new Table()
                        .row("  precedent agents" + style.location(), "which agents it reads, and where it looks")
                        .row(
                                "  precedent sync PATH" + style.location(),
                                "read a folder of transcripts, or an export of ChatGPT or claude.ai");
    }

    private static String history(List<AgentSurvey.Findings> found, Style style) {
        Table agents = new Table();
        for (AgentSurvey.Findings agent : found) {
            agents.row(
                    "  " + agent.product(),
                    Amounts.count(agent.files(), "file")
                            + (agent.sessions() == 0
                                    ? ""
                                    : ", " + Amounts.count(agent.sessions(), "session") + " archived"));
        }
        Table commands = new Table()
                .row("  precedent sessions" + style.location(), "the latest sessions")
                .row("  precedent search WORDS" + style.location(), "a few keywords, or a question")
                .row("  precedent ui" + style.location(), "search and read in a browser")
                .row(
                        "  precedent setup" + style.location(),
                        "see what would let your agents search too; --apply does it");
        boolean unread = found.stream().allMatch(agent -> agent.sessions() == 0);
        return "It found:\n" + agents + "\nTry:\n" + commands
                + (unread
                        ? "\nThe first query copies the history into Precedent's own store. It changes none of the agents' files.\n"
                        : "");
    }
}
