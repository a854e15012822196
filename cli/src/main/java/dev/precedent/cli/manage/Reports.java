package dev.precedent.cli.manage;

import static java.util.stream.Collectors.joining;

import dev.precedent.cli.render.ForgetView;
import dev.precedent.cli.render.Style;
import dev.precedent.core.agent.adapter.ShellQuoting;

/** Formats the answers of the commands that change managed sessions. */
public final class Reports {
    private Reports() {}

    public static String made(NewSession.Made made, String verb, Style style) {
        return "%s %s: %s, in %s\nnext: precedent wake %s%s\n"
                .formatted(
                        verb,
                        made.name(),
                        made.agent(),
                        made.cwd(),
                        made.name().startsWith("-") ? made.session() : ShellQuoting.forUser(made.name()),
                        style.location());
    }

    public static String started(Background.Started started, Style style) {
        return "started as process " + started.pid()
                + (started.tmux() != null
                        ? "; if it fails, its last screen goes to %s\nnext: tmux attach -t %s\n"
                                .formatted(started.output(), started.tmux())
                        : "; its output goes to %s\nnext: precedent wait %s --ended --timeout 600%s\n"
                                .formatted(started.output(), started.session(), style.location()));
    }

    public static String removal(Remover.Removal removal, Style style) {
        boolean done = removal.forgotten().done();
        return (removal.stopped() == null ? "" : (done ? "ended" : "will end") + " process " + removal.stopped() + "\n")
                + removal.deleted().stream()
                        .map(file -> (done ? "deleted " : "will delete ") + file + "\n")
                        .collect(joining())
                + ForgetView.text(removal.forgotten(), style);
    }
}
