package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one message that a task displayed. */
record DisplayedMessages(Row row, MessageEvents message, AdapterState state, EventCollector events) {
    private static final String PIECES = "output pieces";
    private static final Set<String> CALLS =
            Set.of("tool", "command", "use_mcp_server", "browser_action_launch", "browser_action");
    private static final Pattern BOOKKEEPING = Pattern.compile(
            "(?:checkpoint|resume|api_req|mcp_server_request|shell_integration|hook|rooignore|clineignore|auto_approval|sliding_window|subagent|condense_context|use_sub|command_permission|load_mcp|generate_expl|conditional_rules).*"
                    + "|task_progress|deleted_api_reqs|error_retry|mistake_limit_reached|user_edit_todos|user_feedback_diff|mcp_notification|info|image|too_many_tools_warning|payment_required_prompt|report_bug");

    /** The names by which the model calls the tools, where they are not the displayed ones in snake case. */
    private static final Map<String, String> MODEL_NAMES = Map.of(
            "newFileCreated",
            "write_to_file",
            "editedExistingFile",
            "replace_in_file",
            "appliedDiff",
            "apply_diff",
            "fileDeleted",
            "delete_file",
            "listFilesTopLevel",
            "list_files",
            "listFilesRecursive",
            "list_files");

    static boolean isCall(Json message) {
        return CALLS.contains(message.any("say", "ask").text())
                && !message.get("text").decoded().get("tool").is("finishTask");
    }

    /** Whether a tool only speaks to the user, so that its result is the user's answer. */
    static boolean isAnswerTool(String name) {
        return name.matches("attempt_completion|ask_followup_question|plan_mode_respon(?:d|se)|act_mode_respond");
    }

    void read() {
        Json data = row.data();
        String type = data.any("say", "ask").text();
        String text = data.text("text");
        Json fields = data.get("text").decoded();
        switch (type) {
            case "task", "user_feedback" -> message.prompt(text);
            case "text" -> {
                if (data.get("first").isTrue()) {
                    message.prompt(text);
                } else {
                    message.reply(text);
                }
            }
            case "completion_result" -> message.reply(text.replaceFirst("HAS_CHANGES$", ""));
            case "reasoning" -> message.thinking(data.any("text", "reasoning").text());
            case "followup", "plan_mode_respond", "plan_mode_response", "act_mode_respond" ->
                message.reply(fields.any("question", "response").or(fields).text());
            case "condense_context", "condense", "summarize_task", "new_task" ->
                message.compaction(data.get("contextCondense", "summary")
                        .or(data.get("text"))
                        .text());
            case "api_req_started" -> usage(fields);
            case "command_output",
                    "mcp_server_response",
                    "codebase_search_result",
                    "browser_action_result",
                    "subtask_result" -> output(PlainText.of(fields.without("screenshot")));
            case "error", "diff_error" -> events.injected(text);
            default -> {
                if (isCall(data)) {
                    call(type, fields);
                } else if (!CALLS.contains(type) && !BOOKKEEPING.matcher(type).matches()) {
                    events.unknown(type);
                }
            }
        }
    }

    private String callId() {
        return row.session() + " " + row.data().text(TaskTimeline.CALL);
    }

    private void call(String type, Json fields) {
        String name = fields.any("toolName", "tool").or(Json.of(type)).text();
        String modelName = type.equals("command")
                ? "execute_command"
                : MODEL_NAMES.getOrDefault(
                        name, name.replaceAll("(?<=[a-z])(?=[A-Z])", "_").toLowerCase(Locale.ROOT));
        Json arguments = type.equals("command")
                ? Json.MISSING.with("command", Json.of(row.data().text("text").replaceFirst("REQ_APP$", "")))
                : fields.without(
                        "tool",
                        "type",
                        "toolName",
                        "isOutsideWorkspace",
                        "isProtected",
                        "operationIsLocatedInWorkspace",
                        "originalContent",
                        "diffStats");
        ToolUse known = type.equals("use_mcp_server")
                ? ToolUse.of(name, ToolKind.MCP)
                : ToolDescriptions.of(modelName, arguments);
        // For a tool that reads, the content is its result.
        boolean reads = known.is(ToolKind.READ);
        ToolUse tool = new ToolUse(
                name,
                Stream.concat(known.labels().stream(), Stream.of(modelName)).toList(),
                null,
                known.targets(),
                List.of(),
                known.commands(),
                0,
                false);
        message.revisableCall(callId(), tool, reads ? arguments.without("content") : arguments);
        if (reads && !modelName.equals("read_file")) {
            output(PlainText.of(arguments.get("content")));
        }
    }

    /** Output comes in pieces. They stand in for the result that the model is sent, which may never come. */
    private void output(String text) {
        state.put(PIECES, row.key(), callId());
        events.add(new Event.Provisional(
                row.key(), List.of(new Event.ToolResult(new Event.Text(callId(), text), null)), true));
    }

    static void retractOutput(String callId, AdapterState state, EventCollector events) {
        for (String piece : state.keys(PIECES)) {
            if (state.get(PIECES, piece).equals(callId)) {
                state.remove(PIECES, piece);
                events.add(new Event.Retract(piece));
            }
        }
    }

    private void usage(Json request) {
        long read = request.number("cacheReads");
        long written = request.number("cacheWrites");
        long input = request.number("tokensIn");
        // Versions that name the protocol count the cache as input.
        events.usage(
                row.key(),
                new Tokens(
                        request.get("apiProtocol").exists() && input >= read + written ? input - read - written : input,
                        request.number("tokensOut"),
                        read,
                        written,
                        0),
                request.get("cost"));
    }
}
