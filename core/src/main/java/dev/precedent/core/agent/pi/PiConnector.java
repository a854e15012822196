package dev.precedent.core.agent.pi;

import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.connection.ConfigFiles;
import dev.precedent.core.agent.connection.Connection;
import dev.precedent.core.agent.connection.Hooks;
import dev.precedent.core.agent.connection.Installation;
import dev.precedent.core.agent.connection.Instructions;
import dev.precedent.core.agent.connection.McpSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Says how to connect pi. */
final class PiConnector implements Connector {
    @Override
    public Connection connection(Home home) {
        Path folder = PiAgent.folder(home);
        Path[] instructions = Stream.of(
                        "AGENTS.override.md", "AGENTS.md", "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD", "AGENTS.md")
                .map(folder::resolve)
                .toArray(Path[]::new);
        return new Connection(
                // Other programs are called pi too.
                new Installation(List.of(folder), List.of()),
                McpSettings.mcpServers(ConfigFiles.of(folder.resolve("mcp.json")), Map.of()),
                home.sharedSkills(),
                new Instructions.Shared(ConfigFiles.firstExisting(instructions)),
                new Hooks(folder.resolve("extensions/precedent.js"), new Hooks.Plugin("pi.js"), ""),
                "");
    }
}
