package dev.precedent.core.agent.codex;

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
import java.util.concurrent.TimeUnit;

/** Says how to connect Codex. */
final class CodexConnector implements Connector {
    private static final List<HookEvent> EVENTS = List.of(
            new HookEvent("SessionStart"),
            new HookEvent("UserPromptSubmit"),
            new HookEvent("PostToolUse", "^Bash$"),
            new HookEvent("PreToolUse", "^apply_patch$"));

    @Override
    public Connection connection(Home home) {
        Path folder = CodexAgent.folder(home);
        return new Connection(
                Installation.of(folder, "codex"),
                new McpSettings.InToml(ConfigFiles.of(folder.resolve("config.toml"))),
                home.sharedSkills(),
                new Instructions.Shared(instructionFiles(folder)),
                new Hooks(
                        folder.resolve("hooks.json"),
                        new Hooks.Groups(EVENTS, List.of(), "", TimeUnit.SECONDS, false),
                        "Codex skips a new or changed hook until you approve it with /hooks."),
                "");
    }

    /** Codex ignores an empty override file. */
    private static ConfigFiles instructionFiles(Path folder) {
        Path override = folder.resolve("AGENTS.override.md");
        Path usual = folder.resolve("AGENTS.md");
        return new ConfigFiles(List.of(override.toFile().length() == 0 ? usual : override), List.of(override, usual));
    }
}
