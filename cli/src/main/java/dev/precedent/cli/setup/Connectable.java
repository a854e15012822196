package dev.precedent.cli.setup;

import dev.precedent.core.adapter.Home;
import dev.precedent.core.json.Json;
import dev.precedent.core.model.Labelled;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The agents that can be connected, and where each keeps its settings. */
public enum Connectable implements Labelled {
    CLAUDE,
    CODEX,
    GEMINI,
    PI,
    COPILOT,
    OPENCODE;

    /** The variables that move an agent's folders, which a service would otherwise not see. */
    static final List<String> VARIABLES = List.of(
            "CLAUDE_CONFIG_DIR",
            "CODEX_HOME",
            "GEMINI_CLI_HOME",
            "PI_CODING_AGENT_DIR",
            "PI_CODING_AGENT_SESSION_DIR",
            "COPILOT_HOME",
            "OPENCODE_DB",
            "XDG_CONFIG_HOME",
            "XDG_DATA_HOME");

    boolean isInstalled(Home home) {
        boolean onPath = Stream.of(home.variables().getOrDefault("PATH", "").split(":", -1))
                .anyMatch(folder -> folder.startsWith("/") && Files.isExecutable(Path.of(folder, label())));
        // Other programs are called pi too.
        return Files.isDirectory(folder(home))
                || Files.exists(settings(home))
                || (onPath && this != PI)
                || (this == OPENCODE
                        && Files.isDirectory(
                                home.resolve("XDG_DATA_HOME", ".local/share").resolve("opencode")));
    }

    private Path folder(Home home) {
        return switch (this) {
            case CLAUDE -> home.resolve("CLAUDE_CONFIG_DIR", ".claude");
            case CODEX -> home.resolve("CODEX_HOME", ".codex");
            case GEMINI -> home.resolve("GEMINI_CLI_HOME", "").resolve(".gemini");
            case PI -> home.resolve("PI_CODING_AGENT_DIR", ".pi/agent");
            case COPILOT -> home.resolve("COPILOT_HOME", ".copilot");
            case OPENCODE -> home.resolve("XDG_CONFIG_HOME", ".config").resolve("opencode");
        };
    }

    Path settings(Home home) {
        Path folder = folder(home);
        return switch (this) {
            case CLAUDE -> home.resolve("CLAUDE_CONFIG_DIR", "").resolve(".claude.json");
            case CODEX -> folder.resolve("config.toml");
            case GEMINI -> folder.resolve("settings.json");
            case PI -> folder.resolve("mcp.json");
            case COPILOT -> folder.resolve("mcp-config.json");
            case OPENCODE ->
                folder.resolve(
                        !Files.exists(folder.resolve("opencode.json")) && Files.exists(folder.resolve("opencode.jsonc"))
                                ? "opencode.jsonc"
                                : "opencode.json");
        };
    }

    Edit server(List<String> command) {
        SequencedMap<String, Json> fields = new LinkedHashMap<>();
        if (this == OPENCODE) {
            fields.put("command", words(command));
        } else {
            fields.put("command", Json.of(command.getFirst()));
            fields.put("args", words(command.subList(1, command.size())));
        }
        return switch (this) {
            case CODEX -> new TomlEntry(command);
            case CLAUDE -> new JsonEntry("mcpServers", fields, Map.of("type", Json.of("stdio")));
            case GEMINI, PI -> new JsonEntry("mcpServers", fields, Map.of());
            case COPILOT ->
                new JsonEntry(
                        "mcpServers",
                        fields,
                        new TreeMap<>(Map.of("type", Json.of("local"), "tools", words(List.of("*")))));
            case OPENCODE -> new JsonEntry("mcp", fields, Map.of("type", Json.of("local")));
        };
    }

    Path skill(Home home) {
        return (this == CLAUDE ? folder(home) : home.folder().resolve(".agents")).resolve("skills/precedent/SKILL.md");
    }

    Path instructions(Home home) {
        Path folder = folder(home);
        return switch (this) {
            case CLAUDE -> folder.resolve("CLAUDE.md");
            case CODEX, PI -> folder.resolve("AGENTS.md");
            case GEMINI -> folder.resolve("GEMINI.md");
            case COPILOT -> folder.resolve("copilot-instructions.md");
            // It reads Claude Code's only while it has none of its own, and making one would hide those.
            case OPENCODE ->
                !Files.exists(folder.resolve("AGENTS.md"))
                                && Files.exists(home.folder().resolve(".claude/CLAUDE.md"))
                        ? home.folder().resolve(".claude/CLAUDE.md")
                        : folder.resolve("AGENTS.md");
        };
    }

    private static Json words(List<String> words) {
        return Json.array(words.stream().map(Json::of).toList());
    }
}
