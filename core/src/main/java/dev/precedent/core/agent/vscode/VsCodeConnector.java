package dev.precedent.core.agent.vscode;

import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Editors;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.connection.ConfigFiles;
import dev.precedent.core.agent.connection.Connection;
import dev.precedent.core.agent.connection.Installation;
import dev.precedent.core.agent.connection.Instructions;
import dev.precedent.core.agent.connection.McpSettings;
import dev.precedent.core.text.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Says how to connect VS Code, in the default profile of each edition. */
final class VsCodeConnector implements Connector {
    @Override
    public Connection connection(Home home) {
        List<Path> profiles = Editors.vsCodeFolders(home);
        return new Connection(
                // The editors built on it are often called code too.
                new Installation(profiles, List.of()),
                new McpSettings.InJson(
                        ConfigFiles.of(inEach(profiles, "mcp.json")),
                        "servers",
                        "args",
                        "env",
                        Map.of("type", Json.of("stdio"))),
                home.sharedSkills(),
                new Instructions.Separate(
                        inEach(profiles, "prompts/precedent.instructions.md"), "---\napplyTo: \"**\"\n---\n"),
                null,
                "");
    }

    private static List<Path> inEach(List<Path> folders, String file) {
        return folders.stream().map(folder -> folder.resolve(file)).toList();
    }
}
