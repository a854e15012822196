package dev.precedent.core.agent.qwen;

import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.connection.ConfigFiles;
import dev.precedent.core.agent.connection.Connection;
import dev.precedent.core.agent.connection.Installation;
import dev.precedent.core.agent.connection.Instructions;
import dev.precedent.core.agent.connection.McpSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Says how to connect Qwen Code. */
final class QwenConnector implements Connector {
    @Override
    public Connection connection(Home home) {
        Path folder = QwenAgent.folder(home);
        Path settings = folder.resolve("settings.json");
        return new Connection(
                Installation.of(folder, "qwen"),
                McpSettings.mcpServers(ConfigFiles.of(settings), Map.of()),
                folder.resolve("skills"),
                new Instructions.NamedBySetting(folder.resolve("QWEN.md"), settings, List.of("context", "fileName")),
                null,
                "");
    }
}
