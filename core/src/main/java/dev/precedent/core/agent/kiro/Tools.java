package dev.precedent.core.agent.kiro;

import dev.precedent.core.agent.adapter.ChangedLines;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Describes the calls of Kiro's tools, whose names and arguments differ between its editor and its CLI. */
final class Tools {
    private static final Set<String> SHELL = Set.of(
            "runCommand", "executeBash", "executePwsh", "execute_pwsh", "controlProcess", "control_bash_process");
    private static final Set<String> EDIT =
            Set.of("fsWrite", "fsAppend", "fs_append", "append", "editCode", "delete", "deleteFile");
    private static final Set<String> READ = Set.of("readFiles", "readCode", "search");
    private static final Map<String, String> USUAL_NAMES =
            Map.of("file", "path", "targetFile", "path", "text", "content", "fileText", "content");

    private Tools() {}

    static void call(MessageEvents message, String id, String name, Json given) {
        Json arguments = given.decoded().without("__tool_use_purpose");
        ToolUse tool = ToolDescriptions.of(name, arguments, kind(name));
        if (tool.is(ToolKind.EDIT) && arguments.isObject()) {
            arguments = edit(name, arguments);
            tool = ToolDescriptions.ofKind(name, arguments, ToolKind.EDIT);
        }
        message.call(id, tool, arguments);
    }

    private static @Nullable ToolKind kind(String name) {
        if (name.equals("mcp") || name.startsWith("mcp_")) {
            return ToolKind.MCP;
        }
        return SHELL.contains(name)
                ? ToolKind.SHELL
                : EDIT.contains(name) ? ToolKind.EDIT : READ.contains(name) ? ToolKind.READ : null;
    }

    /** Gives an edit's arguments the names that other agents use, so that blame can read them. */
    private static Json edit(String name, Json arguments) {
        if (arguments.get("modifiedContent").exists()) {
            return change(arguments.text("originalContent"), arguments.text("modifiedContent"))
                    .with("path", arguments.any("file", "path"));
        }
        Map<String, Json> fields = new HashMap<>();
        boolean appends = name.toLowerCase(Locale.ROOT).endsWith("append");
        arguments
                .without("command")
                .fields()
                .forEach((field, value) -> fields.put(
                        appends && field.equals("text") ? "newStr" : USUAL_NAMES.getOrDefault(field, field), value));
        return Json.object(fields);
    }

    /** The editor logs the whole file before and after. This keeps the lines from the first change to the last. */
    private static Json change(String original, String modified) {
        if (original.isEmpty()) {
            return Json.MISSING.with("content", Json.of(modified));
        }
        ChangedLines lines =
                ChangedLines.between(original.lines().toList(), modified.lines().toList());
        return Json.MISSING
                .with("oldStr", Json.of(String.join("\n", lines.before())))
                .with("newStr", Json.of(String.join("\n", lines.after())));
    }
}
