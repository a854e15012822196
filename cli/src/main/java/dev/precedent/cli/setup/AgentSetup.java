package dev.precedent.cli.setup;

import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The agents that can be connected, and where each keeps its settings. */
public enum AgentSetup implements Labelled {
    CLAUDE,
    CODEX,
    GEMINI,
    PI,
    COPILOT,
    OPENCODE;

    /** The environment variables that relocate an agent's folders. */
    private static final List<String> VARIABLES = List.of(
            "CLAUDE_CONFIG_DIR",
            "CODEX_HOME",
            "GEMINI_CLI_HOME",
            "PI_CODING_AGENT_DIR",
            "PI_CODING_AGENT_SESSION_DIR",
            "COPILOT_HOME",
            "OPENCODE_DB",
            "XDG_CONFIG_HOME",
            "XDG_DATA_HOME");

    /** The {@link #VARIABLES} that are set, with absolute paths. A server or service would not inherit them. */
    static Map<String, String> folderVariables(Home home) {
        Map<String, String> values = new TreeMap<>();
        for (String name : VARIABLES) {
            String value = home.variables().getOrDefault(name, "");
            if (!value.isBlank()) {
                values.put(
                        name,
                        name.equals("OPENCODE_DB")
                                ? value
                                : home.resolve(name, "").toString());
            }
        }
        return values;
    }

    boolean isInstalled(Home home) {
        boolean onPath = Stream.of(home.variables().getOrDefault("PATH", "").split(":", -1))
                .anyMatch(folder -> folder.startsWith("/") && Files.isExecutable(Path.of(folder, label())));
        // Other programs are called pi too.
        return Files.isDirectory(folder(home))
                || Files.exists(settingsFile(home))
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

    /** The file that lists the agent's MCP servers. */
    Path settingsFile(Home home) {
        return firstExisting(settingsFiles(home));
    }

    /** The candidate files. The agent uses the first that exists; the last is the default. */
    List<Path> settingsFiles(Home home) {
        Path folder = folder(home);
        return switch (this) {
            case CLAUDE ->
                List.of(
                        folder.resolve(".config.json"),
                        home.resolve("CLAUDE_CONFIG_DIR", "").resolve(".claude.json"));
            case CODEX -> List.of(folder.resolve("config.toml"));
            case GEMINI -> List.of(folder.resolve("settings.json"));
            case PI -> List.of(folder.resolve("mcp.json"));
            case COPILOT -> List.of(folder.resolve("mcp-config.json"));
            case OPENCODE ->
                List.of(
                        folder.resolve("opencode.json"),
                        folder.resolve("opencode.jsonc"),
                        folder.resolve("opencode.json"));
        };
    }

    /** @param environment the variables that the server needs, since some agents pass on few of theirs */
    FileEdit serverEntry(List<String> command, Map<String, String> environment) {
        SequencedMap<String, Json> fields = new LinkedHashMap<>();
        if (this == OPENCODE) {
            fields.put("command", stringArray(command));
        } else {
            fields.put("command", Json.of(command.getFirst()));
            fields.put("args", stringArray(command.subList(1, command.size())));
        }
        Map<String, Json> defaults = switch (this) {
            case CLAUDE -> Map.of("type", Json.of("stdio"));
            case CODEX, GEMINI, PI -> Map.of();
            case COPILOT -> new TreeMap<>(Map.of("type", Json.of("local"), "tools", stringArray(List.of("*"))));
            case OPENCODE -> Map.of("type", Json.of("local"));
        };
        return this == CODEX
                ? new TomlEntry(command, environment)
                : new JsonEntry(
                        this == OPENCODE ? "mcp" : "mcpServers",
                        fields,
                        defaults,
                        this == OPENCODE ? "environment" : "env",
                        environment);
    }

    /** The file that holds the hooks, or the plugin that stands in for them. */
    Path hookFile(Home home) {
        return folder(home)
                .resolve(
                        switch (this) {
                            case CLAUDE, GEMINI -> "settings.json";
                            case CODEX -> "hooks.json";
                            case PI -> "extensions/precedent.js";
                            case COPILOT -> "hooks/precedent.json";
                            case OPENCODE -> "plugins/precedent.js";
                        });
    }

    Path skillFile(Home home) {
        Path shared = home.folder().resolve(".agents");
        Path base = switch (this) {
            case CLAUDE -> folder(home);
            case GEMINI -> home.resolve("GEMINI_CLI_HOME", "").resolve(".agents");
            // Copilot ignores the shared folder when COPILOT_HOME is set.
            case COPILOT -> home.variables().getOrDefault("COPILOT_HOME", "").isBlank() ? shared : folder(home);
            case CODEX, PI, OPENCODE -> shared;
        };
        return base.resolve("skills/precedent/SKILL.md");
    }

    /** The global instruction file that the agent loads. Creating another would shadow it, or be ignored. */
    Path instructionFile(Home home) {
        List<Path> files = instructionFiles(home);
        // Codex ignores an empty override file.
        return firstExisting(
                this == CODEX && files.getFirst().toFile().length() == 0 ? files.subList(1, files.size()) : files);
    }

    /** In the same order as {@link #settingsFiles}. */
    List<Path> instructionFiles(Home home) {
        Path folder = folder(home);
        Stream<String> names = switch (this) {
            case CLAUDE -> Stream.of("CLAUDE.md");
            case CODEX -> Stream.of("AGENTS.override.md", "AGENTS.md");
            case PI -> Stream.of("AGENTS.override.md", "AGENTS.md", "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD", "AGENTS.md");
            case GEMINI -> Stream.of(contextFile(settingsFile(home)));
            case COPILOT -> Stream.of("copilot-instructions.md");
            case OPENCODE ->
                Stream.of(
                        "AGENTS.md", home.folder().resolve(".claude/CLAUDE.md").toString(), "AGENTS.md");
        };
        return names.map(folder::resolve).toList();
    }

    /** Gemini CLI's settings may name one file or several, all of which it loads. */
    private static String contextFile(Path settings) {
        try {
            JsonText.Node names = Files.isRegularFile(settings)
                    ? new JsonText(Files.readString(settings)).find(List.of("context", "fileName"))
                    : null;
            return (names == null ? Stream.<String>empty() : names.tokens().stream())
                    .filter(name -> name.matches("[^/\\\\]+\\.\\w+"))
                    .findFirst()
                    .orElse("GEMINI.md");
        } catch (IOException | FileEdit.RefusedException reportedElsewhere) {
            return "GEMINI.md";
        }
    }

    /** Anything else that the user must do for the connection to work. */
    public Optional<String> caveat(Home home) {
        return Optional.ofNullable(
                switch (this) {
                    case GEMINI ->
                        "Gemini CLI disables every MCP server in a folder that you have not trusted. Trust it with /permissions.";
                    case OPENCODE ->
                        instructionFile(home).startsWith(folder(home))
                                ? null
                                : "OpenCode 2 does not load Claude Code's instructions. If you use it, create %s and run setup again."
                                        .formatted(folder(home).resolve("AGENTS.md"));
                    case CLAUDE, CODEX, PI, COPILOT -> null;
                });
    }

    /** Anything else that the user must do for the hooks to run. */
    public Optional<String> hookCaveat() {
        return Optional.ofNullable(
                switch (this) {
                    case CLAUDE -> "Claude Code runs no hook in a folder until you have trusted it.";
                    case CODEX -> "Codex skips a new or changed hook until you approve it with /hooks.";
                    case GEMINI ->
                        "Gemini CLI runs no hook in a folder that you have not trusted. Trust it with /permissions.";
                    case PI, COPILOT, OPENCODE -> null;
                });
    }

    private static Path firstExisting(List<Path> files) {
        return files.stream().filter(Files::exists).findFirst().orElse(files.getLast());
    }

    private static Json stringArray(List<String> strings) {
        return Json.array(strings.stream().map(Json::of).toList());
    }
}
