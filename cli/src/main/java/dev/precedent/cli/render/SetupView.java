package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.cli.setup.AgentSetup;
import dev.precedent.cli.setup.FileUpdate;
import java.util.List;

/**
 * Reports what {@code setup} changed or would change.
 *
 * @param next what is left for the user to do
 * @param notes what could keep the connection from working
 */
public record SetupView(
        boolean applied, List<AgentSetup> agents, List<FileUpdate> changes, List<String> next, List<String> notes) {
    public String text() {
        Table table = new Table();
        for (FileUpdate change : changes) {
            String verb = change.action() == FileUpdate.Action.KEEP
                    ? "unchanged"
                    : applied
                            ? change.action().label() + "d"
                            : "would " + change.action().label();
            table.row(
                    "  " + verb,
                    change.purpose(),
                    change.file() + (change.backup() != null ? " (with a backup beside it)" : ""));
        }
        return "agents: "
                + (agents.isEmpty()
                        ? "none"
                        : agents.stream().map(AgentSetup::label).collect(joining(", "))) + "\n"
                + table
                + (changes.stream().allMatch(change -> change.action() == FileUpdate.Action.KEEP)
                        ? "nothing to change\n"
                        : "")
                + notes.stream().map(note -> "note: " + note + "\n").collect(joining())
                + next.stream().map(step -> "next: " + step + "\n").collect(joining());
    }
}
