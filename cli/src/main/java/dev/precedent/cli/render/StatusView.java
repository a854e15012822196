package dev.precedent.cli.render;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.UnarchivedFiles;
import dev.precedent.indexer.admin.Status;
import java.util.List;

/** What a store holds. */
public final class StatusView {
    private StatusView() {}

    public static JsonObject json(Answer<Status> answer) {
        Status status = answer.value();
        List<JsonObject> agents = status.agents().stream()
                .map(agent -> new JsonObject()
                        .put("agent", agent.agent())
                        .put("sessions", agent.sessions())
                        .put("gone", agent.gone())
                        .put("entries", agent.entries())
                        .put("first", agent.first())
                        .put("last", agent.last()))
                .toList();
        return JsonObject.root()
                .put("sessions", status.sessions())
                .put("entries", status.entries())
                .put("watching", status.watching())
                .put("agents", agents)
                .put("store", status.store())
                .put(
                        "bytes",
                        new JsonObject()
                                .put("transcripts", status.transcriptBytes())
                                .put("archive", status.archiveBytes())
                                .put("index", status.indexBytes()))
                .put("coverage", CoverageView.json(answer.coverage()));
    }

    public static String text(Answer<Status> answer, Style style) {
        Status status = answer.value();
        UnarchivedFiles unarchived = answer.coverage().unarchived();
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
                + "size: " + Amounts.bytes(status.archiveBytes()) + " archive and " + Amounts.bytes(status.indexBytes())
                + " index, for "
                + Amounts.bytes(status.transcriptBytes()) + " of transcripts\n"
                + "watcher: " + (status.watching() ? "running" : "not running") + "\n"
                + (unarchived == null
                        ? ""
                        : "warning: " + unarchived.explanation(style.clock().instant()) + "\n")
                + CoverageView.detailed(answer.coverage());
    }
}
