package dev.precedent.core.agent.cline;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Describes the calls that a task displayed, whose names and arguments differ from the model's. */
final class TaskCalls {
    private static final Set<String> TYPES =
            Set.of("tool", "command", "use_mcp_server", "use_subagents", "browser_action_launch", "browser_action");

    /** The names by which the model calls the tools, where they are not the displayed ones in snake case. */
    private static final Map<String, String> MODEL_NAMES = Map.ofEntries(
            Map.entry("command", "execute_command"),
            Map.entry("newFileCreated", "write_to_file"),
            Map.entry("editedExistingFile", "replace_in_file"),
            Map.entry("appliedDiff", "apply_diff"),
            Map.entry("fileDeleted", "delete_file"),
            Map.entry("listFilesTopLevel", "list_files"),
            Map.entry("listFilesRecursive", "list_files"));

    private static final Pattern DIFF_HEADER = Pattern.compile("\\A(?:(?:Index: |={9}|--- |\\+\\+\\+ ).*\\R)+(?=@@ )");

    private TaskCalls() {}

    static boolean isCall(Json message) {
        return TYPES.contains(message.any("say", "ask").text())
                && !name(message).matches("finishTask|summarizeTask");
    }

    /** Whether a tool only speaks to the user, so that its result is the user's answer. */
    static boolean isAnswerTool(String name) {
        return name.matches("attempt_completion|ask_followup_question|plan_mode_respon(?:d|se)|act_mode_respond");
    }

    /** Roo displays the edits of several files in one message. This gives a message for each. */
    static List<Json> byFile(Json call) {
        Json fields = call.get("text").decoded();
        List<Json> files = fields.get("batchDiffs").items();
        return files.isEmpty()
                ? List.of(call)
                : files.stream()
                        .map(file -> call.with(
                                "text",
                                fields.only("tool")
                                        .with("path", file.get("path"))
                                        .with("content", changes(file))))
                        .toList();
    }

    private static Json changes(Json file) {
        String blocks = file.get("diffs").items().stream()
                .map(diff -> diff.text("content"))
                .collect(joining("\n"));
        return blocks.isEmpty() ? file.get("content") : Json.of(blocks);
    }

    /** The displayed name is the tool's, and the model's name is a label. */
    static ToolUse tool(Json call) {
        String name = name(call);
        if (call.any("say", "ask").is("use_mcp_server")) {
            return ToolUse.of(name, ToolKind.MCP);
        }
        String modelName = MODEL_NAMES.getOrDefault(
                name, name.replaceAll("(?<=[a-z])(?=[A-Z])", "_").toLowerCase(Locale.ROOT));
        ToolUse known = ToolDescriptions.of(modelName, arguments(call));
        return ToolUse.of(name, null)
                .withLabels(Stream.concat(known.labels().stream(), Stream.of(modelName))
                        .toList())
                .withTargets(known.targets())
                .withCommand(String.join("\n", known.commands()));
    }

    static Json arguments(Json call) {
        if (call.any("say", "ask").is("command")) {
            return Json.MISSING.with("command", Json.of(call.text("text").replaceFirst("REQ_APP$", "")));
        }
        Json fields = call.get("text")
                .decoded()
                .without(
                        "tool",
                        "type",
                        "toolName",
                        "isOutsideWorkspace",
                        "isProtected",
                        "operationIsLocatedInWorkspace",
                        "originalContent",
                        "diffStats",
                        "startLineNumbers",
                        "imageData");
        // An edit may be displayed in two forms at once.
        Json change = fields.any("diff", "content");
        return change.isString()
                ? fields.without("diff")
                        .with(
                                "content",
                                Json.of(DIFF_HEADER.matcher(change.text()).replaceFirst("")))
                : fields;
    }

    private static String name(Json call) {
        return call.get("text")
                .decoded()
                .any("toolName", "tool")
                .or(call.any("say", "ask"))
                .text();
    }
}
