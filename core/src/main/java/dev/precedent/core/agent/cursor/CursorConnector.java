package dev.precedent.core.agent.cursor;

import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Editors;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.connection.ConfigFiles;
import dev.precedent.core.agent.connection.Connection;
import dev.precedent.core.agent.connection.Installation;
import dev.precedent.core.agent.connection.McpSettings;
import dev.precedent.core.text.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Says how to connect Cursor, whose editor and CLI share their settings. Its global rules are in no file. */
final class CursorConnector implements Connector {
    @Override
    public Connection connection(Home home) {
        Path folder = home.folder().resolve(".cursor");
        List<Path> folders = new ArrayList<>(Editors.userFolders(home, "Cursor"));
        folders.add(folder);
        return new Connection(
                new Installation(folders, List.of("cursor", "cursor-agent")),
                McpSettings.mcpServers(ConfigFiles.of(folder.resolve("mcp.json")), Map.of("type", Json.of("stdio"))),
                home.sharedSkills(),
                null,
                null,
                "");
    }
}
