package dev.precedent.core.agent.copilot;

import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.connection.ConfigFiles;
import dev.precedent.core.agent.connection.Connection;
import dev.precedent.core.agent.connection.HookEvent;
import dev.precedent.core.agent.connection.Hooks;
import dev.precedent.core.agent.connection.Installation;
import dev.precedent.core.agent.connection.Instructions;
import dev.precedent.core.agent.connection.McpSettings;
import dev.precedent.core.text.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Says how to connect Copilot CLI. */
final class CopilotConnector implements Connector {
    private static final List<HookEvent> EVENTS = List.of(
            new HookEvent("sessionStart"),
            new HookEvent("userPromptSubmitted"),
            new HookEvent("postToolUse", "bash"),
            new HookEvent("preToolUse", "edit|create|apply_patch"));

    @Override
    public Connection connection(Home home) {
        Path folder = CopilotAgent.folder(home);
        boolean moved = !home.variables().getOrDefault("COPILOT_HOME", "").isBlank();
        return new Connection(
                Installation.of(folder, "copilot"),
                McpSettings.mcpServers(
                        ConfigFiles.of(folder.resolve("mcp-config.json")),
                        Map.of("type", Json.of("local"), "tools", Json.array(List.of(Json.of("*"))))),
                // With COPILOT_HOME set, it ignores the shared folder of skills.
                moved ? folder.resolve("skills") : home.sharedSkills(),
                new Instructions.Shared(ConfigFiles.of(folder.resolve("copilot-instructions.md"))),
                new Hooks(folder.resolve("hooks/precedent.json"), new Hooks.Handlers(EVENTS, "{}"), ""),
                "");
    }
}
