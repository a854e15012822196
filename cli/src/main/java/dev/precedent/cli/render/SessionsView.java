package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.Liveness;
import dev.precedent.core.feature.sessions.SessionList;
import dev.precedent.core.feature.sessions.SessionsCursor;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.text.Unicode;

/** A list of sessions. */
public final class SessionsView {
    private SessionsView() {}

    public static JsonObject json(Answer<SessionList> answer) {
        SessionList list = answer.value();
        return JsonObject.root()
                .put("total", list.total())
                .put(
                        "next",
                        list.after(list.sessions().size())
                                .map(SessionsCursor::toString)
                                .orElse(null))
                .put("timed_out", list.timedOut())
                .put("coverage", CoverageView.json(answer.coverage()))
                .put(
                        "sessions",
                        list.sessions().stream().map(SessionsView::json).toList());
    }

    static JsonObject json(SessionList.Item item) {
        return json(item.summary())
                .put("resume", item.resume())
                .put("importance", item.importance())
                .put("importance_score", item.score())
                .put("live", item.live());
    }

    static JsonObject json(SessionSummary session) {
        return new JsonObject()
                .put("key", session.key())
                .put("session", session.id())
                .put("agent", session.agent())
                .put("kind", session.kind())
                .put("project", session.project())
                .put("title", session.title())
                .put("started", session.started())
                .put("ended", session.ended())
                .put("model", session.model())
                .put("messages", session.messages())
                .put("file", session.file())
                .put("parent", session.parent())
                .put("on_disk", session.onDisk());
    }

    /** As many sessions as fit. The cursor goes on after the last. */
    public static String text(Answer<SessionList> answer, int budget, Style style) {
        int fitting = PageFitter.most(answer.value().sessions().size(), budget, count -> render(answer, count, style));
        return Truncation.to(render(answer, fitting, style), budget);
    }

    private static String render(Answer<SessionList> answer, int count, Style style) {
        SessionList list = answer.value();
        Table table = new Table();
        for (SessionList.Item item : list.sessions().subList(0, count)) {
            SessionSummary session = item.summary();
            table.row(
                    session.key(),
                    session.agent(),
                    session.project() == null ? "-" : Unicode.abbreviate(RecordedPaths.lastName(session.project()), 24),
                    style.date(session.ended()) + " " + style.time(session.ended()),
                    session.messages() + " msg",
                    item.importance().label(),
                    (session.title() == null ? "" : "\"" + Unicode.abbreviate(session.title(), 60) + "\"")
                            + remarks(item));
        }
        String folded = list.folded().entrySet().stream()
                .map(kind -> kind.getValue() + " " + kind.getKey().label() + " (--kind "
                        + kind.getKey().label() + ")")
                .collect(joining(", "));
        boolean guessed = list.sessions().stream().anyMatch(item -> item.live() == Liveness.RECENT_WRITES);
        return (list.timedOut() ? "timed out, so some may be missing: " : "") + Amounts.count(list.total(), "session")
                + shown(list, count) + (folded.isEmpty() ? "" : "; not listed: " + folded) + "\n"
                + table
                + (guessed
                        ? "note: [live?] rests on recent writes (the last " + Liveness.RECENT.toMinutes()
                                + " minutes); no process is recorded\n"
                        : "")
                + CoverageView.text(answer.coverage()) + "\n"
                + (list.sessions().isEmpty()
                        ? ""
                        : "next: precedent sessions "
                                + list.sessions().getFirst().summary().key() + style.place()
                                + " (details, and how to resume)"
                                + list.after(count)
                                        .map(cursor -> " | more: --cursor " + cursor)
                                        .orElse("") + "\n");
    }

    private static String shown(SessionList list, int count) {
        if (list.skipped() > 0) {
            return count == 0
                    ? ", none after this cursor"
                    : ", " + (list.skipped() + 1) + " to " + (list.skipped() + count) + " shown";
        }
        return count < list.total() ? ", " + count + " shown" : "";
    }

    private static String remarks(SessionList.Item item) {
        SessionSummary session = item.summary();
        return (session.kind() == SessionKind.INTERACTIVE
                        ? ""
                        : " [" + session.kind().label() + "]")
                + (session.parent() == null ? "" : " [from " + session.parent() + "]")
                + (session.onDisk() ? "" : " [gone]")
                + (item.live() == null ? "" : item.live() == Liveness.PROCESS ? " [live]" : " [live?]");
    }
}
