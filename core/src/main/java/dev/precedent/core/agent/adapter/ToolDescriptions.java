package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Classifies tool calls by the tool names and arguments that several agents share. */
public final class ToolDescriptions {
    /** By tool name, in lower case. */
    private static final Map<String, ToolKind> KINDS = new HashMap<>();

    static {
        register(ToolKind.SHELL, """
                bash shell local_shell powershell run_shell_command read_bash write_bash stop_bash exec
                execute_command execute_bash bash_tool execute_cmd run_command run_commands run_terminal_cmd
                run_terminal_command run_terminal_command_v2 run_in_terminal shell_command terminal""");
        register(ToolKind.EDIT, """
                edit write create multiedit replace write_file edit_file str_replace insert apply_patch patch
                applypatch strreplace search_replace edit_file_v2 delete_file multi_edit editor create_file
                create_new_file write_to_file replace_in_file delete apply_diff insert_content search_and_replace
                replace_string_in_file multi_replace_string_in_file insert_edit_into_file edit_existing_file
                single_find_and_replace writefile strreplacefile fs_write replace_file_content
                multi_replace_file_content""");
        register(ToolKind.READ, """
                read view grep rg glob find ls list read_file read_many_files list_directory search_file_content
                grep_search readfile read_files read_file_v2 view_file list_dir list_dir_v2 list_files search_files
                file_search glob_file_search find_path find_by_name codebase_search search_codebase semantic_search
                semanticsearch ripgrep_raw_search fs_read""");
        register(ToolKind.WEB, """
                webfetch websearch web_fetch web_search google_web_search codesearch fetch fetchurl searchweb
                search_web fetch_webpage fetch_web_content fetch_url_content read_url_content read_web_page""");
        register(ToolKind.AGENT, """
                task subagent invoke_agent delegate_to_agent read_agent write_agent sub_agent agent new_task
                spawn_agent invoke_subagent runsubagent task_v2""");
    }

    private ToolDescriptions() {}

    private static void register(ToolKind kind, String names) {
        for (String name : names.split("\\s+", -1)) {
            KINDS.put(name, kind);
        }
    }

    /** An unknown name that starts with {@code mcp_} is an MCP tool. */
    public static ToolUse of(String name, Json arguments) {
        return of(name, arguments, name.startsWith("mcp_") ? ToolKind.MCP : null);
    }

    /** Finds the tool's kind, and its commands or edited files. An unknown name gets the kind {@code fallback}. */
    public static ToolUse of(String name, Json arguments, @Nullable ToolKind fallback) {
        return ofKind(name, arguments, KINDS.getOrDefault(name.toLowerCase(Locale.ROOT), fallback));
    }

    /** The same for a tool whose name does not tell its kind. */
    public static ToolUse ofKind(String name, Json arguments, @Nullable ToolKind kind) {
        ToolUse tool = ToolUse.of(name, kind);
        if (kind == ToolKind.SHELL) {
            for (Json command : arguments.get("commands").decoded().items()) {
                tool = tool.withCommand(command.isString() ? command.text() : ShellCalls.of(command));
            }
            return tool.withCommand(ShellCalls.of(arguments));
        }
        return kind == ToolKind.EDIT ? tool.withTargets(targets(arguments)) : tool;
    }

    private static List<String> targets(Json arguments) {
        List<String> paths = Stream.concat(Stream.of(arguments), arguments.get("replacements").items().stream())
                .map(edit -> edit.any(
                                "file_path",
                                "filePath",
                                "filepath",
                                "path",
                                "target_file",
                                "TargetFile",
                                "relativeWorkspacePath")
                        .text())
                .filter(path -> !path.isEmpty())
                .distinct()
                .toList();
        return paths.isEmpty() ? Patches.paths(PlainText.ofStrings(arguments)) : paths;
    }
}
