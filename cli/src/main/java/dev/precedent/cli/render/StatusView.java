package dev.precedent.cli.render;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.UnarchivedFiles;
import dev.precedent.indexer.admin.Status;
import dev.precedent.indexer.store.ServerLock;

/** Formats the result of {@code status}. */
public final class StatusView {
    private StatusView() {}

    public static String text(Answer<Status> answer, Style style) {
        Status status = answer.value();
        UnarchivedFiles unarchived = answer.coverage().unarchived();
        ServerLock.Holder server = status.server();
        Table agents = new Table();
        for (Status.AgentCount agent : status.agents()) {
            agents.row(
                    "  " + agent.agent(),
                    Amounts.count(agent.sessions(), "session"),
                    Amounts.count(agent.entries(), "entry"),
                    style.date(agent.first()) + " to " + style.date(agent.last()),
                    agent.gone() == 0 ? "" : agent.gone() + " only in the store");
        }
        return Amounts.count(status.sessions(), "session") + ", " + Amounts.count(status.entries(), "entry") + "\n"
                + agents
                + "store: " + status.store() + "\n"
                + "size: " + Amounts.bytes(status.bytes().archive()) + " archive and "
                + Amounts.bytes(status.bytes().index())
                + " index, for "
                + Amounts.bytes(status.bytes().transcripts()) + " of transcripts\n"
                + "server: " + (status.watching() ? "running" : "not running")
                + (server == null ? "" : " (pid " + server.pid() + (server.background() ? ", in the background)" : ")"))
                + "\n"
                + (unarchived == null
                        ? ""
                        : "warning: " + unarchived.explanation(style.clock().instant()) + "\n")
                + CoverageView.detailed(answer.coverage());
    }
}
