package dev.precedent.cli.render;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.managed.MetaRequest;
import dev.precedent.core.feature.managed.ProcessList;
import dev.precedent.core.feature.managed.PsRequest;
import dev.precedent.core.feature.managed.SessionMeta;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.json.Json;

/** Formats the results of {@code ps} and {@code meta}. */
public final class ManagedView {
    private static final int MAX_TEXT_LENGTH = 200;

    private ManagedView() {}

    public static String processes(PsRequest request, Answer<ProcessList> answer, Style style) {
        Table table = new Table();
        for (ProcessList.Item item : answer.value().processes()) {
            table.row(
                    item.sessionKey(),
                    requireNonNullElse(item.name(), "-"),
                    item.agent(),
                    "pid " + item.pid(),
                    style.dateAndTime(item.started()),
                    item.state().label()
                            + (item.timedOut()
                                    ? ", timed out"
                                    : item.exitCode() == null ? "" : ", status " + item.exitCode())
                            + (item.tmux() != null && item.state() == ProcessList.State.LIVE
                                    ? "; tmux attach -t " + item.tmux()
                                    : ""));
        }
        return (answer.value().processes().isEmpty()
                        ? request.all()
                                ? "no session has been woken\n"
                                : "no agent is running; --all lists those that have ended\n"
                        : table.toString())
                + CoverageView.text(answer.coverage()) + "\n";
    }

    /** One field is printed alone, for scripts. */
    public static String meta(MetaRequest request, Answer<SessionMeta> answer, Style style) {
        SessionMeta meta = answer.value();
        if (request.field() != null) {
            Json value = meta.value();
            return value == null ? "" : (value.isString() ? value.text() : value.toString()) + "\n";
        }
        Table table = new Table()
                .row("name", requireNonNullElse(meta.name(), "-"))
                .row("session", meta.session() + ", key " + meta.sessionKey())
                .row("agent", meta.agent());
        meta.made().forEach((name, value) -> table.row(name, Unicode.abbreviate(value.text(), MAX_TEXT_LENGTH)));
        table.row("meta", meta.meta());
        meta.wakes().forEach(wake -> table.row("wake", wake));
        return table + CoverageView.text(answer.coverage()) + "\n";
    }
}
