package dev.precedent.core.agent.gemini;

import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.connection.ConfigFiles;
import dev.precedent.core.agent.connection.Connection;
import dev.precedent.core.agent.connection.HookEvent;
import dev.precedent.core.agent.connection.Hooks;
import dev.precedent.core.agent.connection.Installation;
import dev.precedent.core.agent.connection.Instructions;
import dev.precedent.core.agent.connection.McpSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Says how to connect Gemini CLI. */
final class GeminiConnector implements Connector {
    private static final List<HookEvent> EVENTS = List.of(
            new HookEvent("SessionStart"),
            new HookEvent("BeforeAgent"),
            new HookEvent("AfterTool", "^run_shell_command$"));

    @Override
    public Connection connection(Home home) {
        Path base = home.resolve("GEMINI_CLI_HOME", "");
        Path folder = base.resolve(".gemini");
        Path settings = folder.resolve("settings.json");
        // A headless run puts the SessionStart hook's text before the prompt, and then drops that prompt on resume.
        List<String> flags = List.of("--start-on-prompt");
        return new Connection(
                Installation.of(folder, "gemini"),
                McpSettings.mcpServers(ConfigFiles.of(settings), Map.of()),
                base.resolve(".agents/skills"),
                new Instructions.NamedBySetting(folder.resolve("GEMINI.md"), settings, List.of("context", "fileName")),
                new Hooks(
                        settings,
                        new Hooks.Groups(EVENTS, flags, "{}", TimeUnit.MILLISECONDS, false),
                        "Gemini CLI runs no hook in a folder that you have not trusted. Trust it with /permissions."),
                "Gemini CLI disables every MCP server in a folder that you have not trusted. Trust it with /permissions.");
    }
}
