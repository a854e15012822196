package dev.precedent.cli.setup;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.ShellQuoting;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What each agent needs in order to run the hook.
 *
 * @param command the launcher, {@code hook}, the agent's name and the location flags
 * @param environment the variables that the hook needs, since some agents pass on few of theirs
 */
record HookSetup(List<String> command, Map<String, String> environment) {
    private static final List<HookEvent> CLAUDE_EVENTS = List.of(
            new HookEvent("SessionStart"),
            new HookEvent("UserPromptSubmit"),
            new HookEvent("PostToolUseFailure", "Bash"),
            new HookEvent("PreToolUse", "Edit|MultiEdit|Write|NotebookEdit"));
    private static final List<HookEvent> CODEX_EVENTS = List.of(
            new HookEvent("SessionStart"),
            new HookEvent("UserPromptSubmit"),
            new HookEvent("PostToolUse", "^Bash$"),
            new HookEvent("PreToolUse", "^apply_patch$"));
    private static final List<HookEvent> GEMINI_EVENTS = List.of(
            new HookEvent("SessionStart"),
            new HookEvent("BeforeAgent"),
            new HookEvent("AfterTool", "^run_shell_command$"));
    private static final List<HookEvent> COPILOT_EVENTS = List.of(
            new HookEvent("sessionStart"),
            new HookEvent("userPromptSubmitted"),
            new HookEvent("postToolUse", "bash"),
            new HookEvent("preToolUse", "edit|create|apply_patch"));

    FileEdit edit(AgentSetup agent) {
        long seconds = HookEvent.TIMEOUT.toSeconds();
        return switch (agent) {
            case CLAUDE -> new HookEntries(CLAUDE_EVENTS, shellLine("true"), seconds);
            case CODEX -> new HookEntries(CODEX_EVENTS, shellLine("true"), seconds);
            // A headless Gemini CLI puts the start's text before the prompt, and then drops that prompt on resume.
            case GEMINI ->
                new HookEntries(
                        GEMINI_EVENTS, shellLine("echo '{}'", "--start-on-prompt"), HookEvent.TIMEOUT.toMillis());
            case COPILOT -> new WholeFile(copilotFile());
            case PI, OPENCODE -> new WholeFile(plugin(agent.label() + ".js"));
        };
    }

    /** @param silence what runs if the launcher is gone, since some agents take a failed hook for a refusal */
    private String shellLine(String silence, String... arguments) {
        String variables = environment.entrySet().stream()
                .map(variable -> variable.getKey() + "=" + quoted(variable.getValue()) + " ")
                .collect(joining());
        return "%s%s 2>/dev/null || %s # %s"
                .formatted(
                        variables,
                        Stream.concat(command.stream(), Stream.of(arguments))
                                .map(HookSetup::quoted)
                                .collect(joining(" ")),
                        silence,
                        WholeFile.MARKER);
    }

    /** Gemini CLI expands {@code $NAME} in its settings even between quotes, so the quotes end after each dollar sign. */
    private static String quoted(String word) {
        return ShellQuoting.quoted(word).replace("$", "$''");
    }

    private String copilotFile() {
        return COPILOT_EVENTS.stream()
                .map(event -> "    \"%s\": [%s]".formatted(event.name(), copilotEntry(event)))
                .collect(joining(",\n", "{\n  \"version\": 1,\n  \"hooks\": {\n", "\n  }\n}\n"));
    }

    /** Copilot's payload does not name the event. */
    private String copilotEntry(HookEvent event) {

        return event.entry("\"type\": \"command\", \"bash\": %s, \"timeoutSec\": %s"
                .formatted(Json.of(shellLine("echo '{}'", event.name())), HookEvent.TIMEOUT.toSeconds()));
    }

    /** The shared module takes the place of its import, since an agent loads every file and export as a plugin. */
    private String plugin(String name) {
        Map<String, Json> variables = new TreeMap<>();
        environment.forEach((variable, value) -> variables.put(variable, Json.of(value)));
        String shared = Resources.text("recall.js")
                .replace("\nexport ", "\n")
                .replace("environment = {}", "environment = " + Json.object(variables))
                .replace(
                        "command = []",
                        "command = " + Json.array(command.stream().map(Json::of).toList()));
        return "// " + WholeFile.NOTICE + "\n"
                + Resources.text(name).replace("import { quietly, recall } from \"./recall.js\";\n", shared);
    }
}
