package dev.precedent.cli.setup;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The service on Linux. Its log is the journal. */
record SystemdUnit(Home home) implements UserService {
    @Override
    public Path file() {
        return home.xdgSettings().resolve("systemd/user/precedent.service");
    }

    @Override
    public String definition(List<String> command) {
        return """
                # %s.
                [Unit]
                Description=Keep the history of coding agents searchable

                [Service]
                ExecStart=%s
                %sRestart=on-failure
                RestartSec=30

                [Install]
                WantedBy=default.target
                """.formatted(
                WholeFile.MARKER,
                command.stream()
                        .map(argument -> quoted(argument).replace("$", "$$"))
                        .collect(joining(" ")),
                FolderVariables.of(home).entrySet().stream()
                        .map(variable -> "Environment=" + quoted(variable.getKey() + "=" + variable.getValue()) + "\n")
                        .collect(joining()));
    }

    private static String quoted(String argument) {
        return Json.of(argument).toString().replace("%", "%%");
    }

    @Override
    public String startCommand() {
        return "systemctl --user enable --now precedent";
    }

    @Override
    public String stopCommand() {
        return "systemctl --user stop precedent";
    }

    /** Removes the link that {@code systemctl enable} created. */
    @Override
    public void disable() throws IOException {
        Files.deleteIfExists(file().resolveSibling("default.target.wants/precedent.service"));
    }
}
