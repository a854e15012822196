package dev.precedent.cli.setup;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.ShellQuoting;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A systemd or launchd service that runs {@code watch} at each login. */
public record UserService(Home home, boolean launchd) {
    private static final String LABEL = "dev.precedent.watch";

    public static UserService of(Home home) {
        return new UserService(home, System.getProperty("os.name").startsWith("Mac"));
    }

    Path file() {
        return launchd
                ? home.folder().resolve("Library/LaunchAgents/" + LABEL + ".plist")
                : home.resolve("XDG_CONFIG_HOME", ".config").resolve("systemd/user/precedent.service");
    }

    /** The command that starts the service and, for systemd, enables it. */
    public String startCommand() {
        return launchd
                ? "launchctl bootstrap gui/$(id -u) " + ShellQuoting.quoted(file().toString())
                : "systemctl --user enable --now precedent";
    }

    public String stopCommand() {
        return launchd ? "launchctl bootout gui/$(id -u)/" + LABEL : "systemctl --user stop precedent";
    }

    /** Removes the link that {@code systemctl enable} created. */
    void disable() throws IOException {
        Files.deleteIfExists(file().resolveSibling("default.target.wants/precedent.service"));
    }

    FileEdit definition(List<String> command) {
        Map<String, String> variables = FolderVariables.of(home);
        return new WholeFile(launchd ? plist(command, variables) : systemdUnit(command, variables));
    }

    private static String systemdUnit(List<String> command, Map<String, String> variables) {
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
                variables.entrySet().stream()
                        .map(variable -> "Environment=" + quoted(variable.getKey() + "=" + variable.getValue()) + "\n")
                        .collect(joining()));
    }

    private static String quoted(String argument) {
        return Json.of(argument).toString().replace("%", "%%");
    }

    private static String plist(List<String> command, Map<String, String> variables) {
        return """
                <?xml version="1.0" encoding="UTF-8"?>
                <!-- %s. -->
                <plist version="1.0">
                <dict>
                  <key>Label</key><string>%s</string>
                  <key>ProgramArguments</key><array>%s</array>
                  <key>EnvironmentVariables</key><dict>%s</dict>
                  <key>RunAtLoad</key><true/>
                  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
                </dict>
                </plist>
                """.formatted(
                WholeFile.MARKER,
                LABEL,
                command.stream().map(UserService::plistString).collect(joining()),
                variables.entrySet().stream()
                        .map(variable -> "<key>" + variable.getKey() + "</key>" + plistString(variable.getValue()))
                        .collect(joining()));
    }

    private static String plistString(String text) {
        return "<string>" + text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + "</string>";
    }
}
