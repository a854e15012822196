package dev.precedent.core.agent.opencode;

import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.connection.ConfigFiles;
import dev.precedent.core.agent.connection.Connection;
import dev.precedent.core.agent.connection.Hooks;
import dev.precedent.core.agent.connection.Installation;
import dev.precedent.core.agent.connection.Instructions;
import dev.precedent.core.agent.connection.McpSettings;
import dev.precedent.core.text.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Says how to connect OpenCode. */
final class OpenCodeConnector implements Connector {
    @Override
    public Connection connection(Home home) {
        Path folder = home.xdgSettings().resolve("opencode");
        Path json = folder.resolve("opencode.json");
        ConfigFiles settings = ConfigFiles.firstExisting(json, folder.resolve("opencode.jsonc"), json);
        Path own = folder.resolve("AGENTS.md");
        ConfigFiles instructions = ConfigFiles.firstExisting(own, home.folder().resolve(".claude/CLAUDE.md"), own);
        return new Connection(
                new Installation(List.of(folder, home.data().resolve("opencode")), List.of("opencode")),
                new McpSettings.InJson(settings, "mcp", "", "environment", Map.of("type", Json.of("local"))),
                home.sharedSkills(),
                new Instructions.Shared(instructions),
                new Hooks(folder.resolve("plugins/precedent.js"), new Hooks.Plugin("opencode.js"), ""),
                instructions.inUse().contains(own)
                        ? ""
                        : "OpenCode 2 does not load Claude Code's instructions. If you use it, create %s and run setup again."
                                .formatted(own));
    }
}
