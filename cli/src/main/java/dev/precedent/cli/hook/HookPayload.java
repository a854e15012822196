package dev.precedent.cli.hook;

import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.decode.TextCleaner;
import dev.precedent.core.feature.recall.Cue;
import dev.precedent.core.feature.recall.Moment;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What an agent sent to a hook. The agents copied their fields from each other, and one may run another's hooks, so every
 * spelling is read for all.
 *
 * @param event the event's name as the agent spells it
 */
record HookPayload(Json json, String event) {
    private static final Pattern EDIT_TOOL = Pattern.compile(
            "(?i)(?:multi|notebook)?edit|write|create|replace|write_file|apply_patch|patch|str_replace\\w*");
    private static final Pattern SHELL_TOOL =
            Pattern.compile("(?i)bash|shell|powershell|run_shell_command|exec_command");

    /** Copilot ends a command's output with its status. Codex gives none, so any of its commands may have failed. */
    private static final Pattern SHOWS_SUCCESS = Pattern.compile("(?m)^<[^<>\\n]* exit code 0>$");

    /** Gemini CLI puts a label before a command's output, and adds the status only if it is not 0. */
    private static final Pattern GEMINI_LABEL = Pattern.compile("(?m)^Output: ");

    private static final Pattern GEMINI_FAILURE = Pattern.compile("(?m)^Exit Code: -?[1-9]");

    String session() {
        return json.get("session_id")
                .or(json.get("sessionId"))
                .or(json.get("conversation_id"))
                .text();
    }

    /** Names whoever gets the text. A subagent has a context of its own, under its parent's session id. */
    String reader() {
        return json.text("agent_id").isEmpty() ? session() : session() + ":" + json.text("agent_id");
    }

    /** Empty for an event at which there is nothing to recall. */
    Optional<Cue> cue(String agent, Path workingFolder) {
        String tool = json.get("tool_name").or(json.get("toolName")).text();
        Optional<Moment> moment = switch (event.toLowerCase(Locale.ROOT)) {
            // A fork has its parent's turns in its context, and is not yet indexed as a fork.
            case "start", "sessionstart" ->
                Optional.of(Moment.START).filter(start -> !json.get("source").is("fork"));
            case "prompt", "userpromptsubmit", "userpromptsubmitted", "beforeagent" -> Optional.of(Moment.PROMPT);
            case "edit", "pretooluse" ->
                Optional.of(Moment.EDIT).filter(edit -> EDIT_TOOL.matcher(tool).matches());
            case "failure", "posttoolusefailure", "posttooluse", "aftertool" ->
                Optional.of(Moment.FAILURE)
                        .filter(failure -> SHELL_TOOL.matcher(tool).matches() && mayHaveFailed());
            default -> Optional.empty();
        };
        String folder = json.get("cwd").or(Json.of(workingFolder.toString())).text();
        return moment.map(at -> new Cue(
                        at,
                        text(at),
                        folder,
                        Map.of(agent, session()),
                        json.get("source").is("compact"),
                        Set.of()))
                .filter(cue -> cue.moment() == Moment.START || !cue.text().isBlank());
    }

    private String text(Moment moment) {
        return switch (moment) {
            case START -> "";
            case PROMPT -> TextCleaner.entry(MachineText.strip(json.text("prompt"), List.of(), new EventCollector()));
            case FAILURE -> TextCleaner.entry(output());
            case EDIT -> editedFiles();
        };
    }

    private boolean mayHaveFailed() {
        if (event.toLowerCase(Locale.ROOT).endsWith("failure")) {
            return !json.get("is_interrupt").isTrue();
        }
        Json response = json.get("tool_response");
        if (response.get("llmContent").exists()) {
            return response.get("error").exists()
                    || GEMINI_FAILURE.matcher(output()).find();
        }
        // Claude Code sends this shape, and only for a success.
        return !response.get("stdout").exists()
                && !SHOWS_SUCCESS.matcher(output()).find();
    }

    private String output() {
        Json response = json.get("tool_response");
        if (response.get("llmContent").exists()) {
            return GEMINI_LABEL
                    .matcher(PlainText.ofStrings(response.get("llmContent")))
                    .replaceFirst("");
        }
        return PlainText.ofStrings(json.get("error")
                .or(json.get("toolResult").get("textResultForLlm"))
                .or(response));
    }

    private String editedFiles() {
        Json given = json.get("tool_input").or(json.get("toolArgs"));
        Json arguments = JsonReader.parse(given.text()).orElse(given);
        return arguments
                .get("notebook_path")
                .or(Json.of(
                        String.join("\n", ToolDescriptions.of("edit", arguments).targets())))
                .text();
    }
}
