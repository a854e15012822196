package dev.precedent.core.agent.claude;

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
import java.util.concurrent.TimeUnit;

/** Says how to connect Claude Code. */
final class ClaudeConnector implements Connector {
    private static final List<HookEvent> EVENTS = List.of(
            new HookEvent("SessionStart"),
            new HookEvent("UserPromptSubmit"),
            new HookEvent("PostToolUseFailure", "Bash"),
            new HookEvent("PreToolUse", "Edit|MultiEdit|Write|NotebookEdit"));

    @Override
    public Connection connection(Home home) {
        Path folder = ClaudeFiles.folder(home);
        ConfigFiles settings = ConfigFiles.firstExisting(
                folder.resolve(".config.json"),
                home.resolve("CLAUDE_CONFIG_DIR", "").resolve(".claude.json"));
        return new Connection(
                Installation.of(folder, "claude"),
                McpSettings.mcpServers(settings, Map.of("type", Json.of("stdio"))),
                folder.resolve("skills"),
                new Instructions.Shared(ConfigFiles.of(folder.resolve("CLAUDE.md"))),
                new Hooks(
                        folder.resolve("settings.json"),
                        new Hooks.Groups(EVENTS, List.of(), "", TimeUnit.SECONDS, true),
                        "Claude Code runs no hook in a folder until you have trusted it."),
                "");
    }
}
