package dev.precedent.cli.setup;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.ShellQuoting;
import java.nio.file.Path;
import java.util.List;

/** The service on macOS. */
record LaunchdAgent(Home home) implements UserService {
    private static final String LABEL = "dev.precedent.watch";

    @Override
    public Path file() {
        return home.folder().resolve("Library/LaunchAgents/" + LABEL + ".plist");
    }

    @Override
    public String definition(List<String> command) {
        return """
                <?xml version="1.0" encoding="UTF-8"?>
                <!-- %s. -->
                <plist version="1.0">
                <dict>
                  <key>Label</key><string>%s</string>
                  <key>ProgramArguments</key><array>%s</array>
                  <key>EnvironmentVariables</key><dict>%s</dict>
                  <key>StandardErrorPath</key>%s
                  <key>RunAtLoad</key><true/>
                  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
                </dict>
                </plist>
                """.formatted(
                WholeFile.MARKER,
                LABEL,
                command.stream().map(LaunchdAgent::string).collect(joining()),
                FolderVariables.of(home).entrySet().stream()
                        .map(variable -> "<key>" + variable.getKey() + "</key>" + string(variable.getValue()))
                        .collect(joining()),
                string(home.folder().resolve("Library/Logs/precedent.log").toString()));
    }

    private static String string(String text) {
        return "<string>" + XmlText.escaped(text) + "</string>";
    }

    @Override
    public String startCommand() {
        return "launchctl bootstrap gui/$(id -u) " + ShellQuoting.quoted(file().toString());
    }

    @Override
    public String stopCommand() {
        return "launchctl bootout gui/$(id -u)/" + LABEL;
    }
}
