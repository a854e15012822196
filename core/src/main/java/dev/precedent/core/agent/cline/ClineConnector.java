package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Editors;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.connection.ConfigFiles;
import dev.precedent.core.agent.connection.Connection;
import dev.precedent.core.agent.connection.Installation;
import dev.precedent.core.agent.connection.Instructions;
import dev.precedent.core.agent.connection.McpSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Says how to connect Cline. */
final class ClineConnector implements Connector {
    private static final String SETTINGS = "settings/cline_mcp_settings.json";

    @Override
    public Connection connection(Home home) {
        Path folder = ClineAgent.folder(home);
        Path data = ClineAgent.dataFolder(home);
        List<Path> settings = new ArrayList<>(List.of(home.resolve("CLINE_MCP_SETTINGS_PATH", data.resolve(SETTINGS))));
        List<Path> folders = new ArrayList<>(List.of(folder, data));
        // Older versions of the extension read only a file of their own in each editor.
        for (Path user : Editors.userFolders(home)) {
            Path extension = user.resolve("globalStorage/saoudrizwan.claude-dev");
            if (Files.isDirectory(extension)) {
                folders.add(extension);
                settings.add(extension.resolve(SETTINGS));
            }
        }
        return new Connection(
                new Installation(folders, List.of("cline")),
                McpSettings.mcpServers(ConfigFiles.of(settings), Map.of()),
                home.sharedSkills(),
                new Instructions.Shared(ConfigFiles.of(folder.resolve("rules/precedent.md"))),
                null,
                "");
    }
}
