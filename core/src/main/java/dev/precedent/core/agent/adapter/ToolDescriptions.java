package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Classifies tool calls by the tool names and arguments that several agents share. */
public final class ToolDescriptions {
    private static final Map<ToolKind, String> NAMES = new EnumMap<>(Map.of(
            ToolKind.SHELL, " bash shell local_shell powershell run_shell_command read_bash write_bash stop_bash exec ",
            ToolKind.EDIT,
                    " edit write create multiedit replace write_file edit_file str_replace insert apply_patch patch ",
            ToolKind.READ,
                    " read view grep rg glob find ls list read_file read_many_files list_directory search_file_content grep_search ",
            ToolKind.WEB, " webfetch websearch web_fetch web_search google_web_search codesearch ",
            ToolKind.AGENT, " task subagent invoke_agent delegate_to_agent read_agent write_agent sub_agent "));

    private ToolDescriptions() {}

    /** An unknown name that starts with {@code mcp_} is an MCP tool. */
    public static ToolUse of(String name, Json arguments) {
        return of(name, arguments, name.startsWith("mcp_") ? ToolKind.MCP : null);
    }

    /** Finds the tool's kind, and its command or edited files. An unknown name gets the kind {@code fallback}. */
    public static ToolUse of(String name, Json arguments, @Nullable ToolKind fallback) {
        String word = " " + name.toLowerCase(Locale.ROOT) + " ";
        ToolKind kind = NAMES.entrySet().stream()
                .filter(names -> names.getValue().contains(word))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(fallback);
        ToolUse tool = ToolUse.of(name, kind);
        if (kind != ToolKind.EDIT) {
            return kind == ToolKind.SHELL ? tool.withCommand(ShellCalls.of(arguments)) : tool;
        }
        String path = arguments
                .get("file_path")
                .or(arguments.get("filePath"))
                .or(arguments.get("path"))
                .text();
        return tool.withTargets(path.isEmpty() ? Patches.paths(PlainText.ofStrings(arguments)) : List.of(path));
    }
}
