package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.regex.Pattern;

/** Reads one message that a task displayed. */
record DisplayedMessages(Row row, MessageEvents message, AdapterState state, EventCollector events) {
    private static final String ANSWERED = "last call with a result";
    private static final String PIECES = "output pieces";
    private static final Pattern BOOKKEEPING = Pattern.compile("""
            (?x) (?:api_req|auto_approval|checkpoint|hook|resume|shell_integration).* | .*_prompt | .*ignore_error
            | browser_session_status | command_permission_denied | compaction | condense_context_error
            | conditional_rules_applied | deleted_api_reqs | error_retry | generate_explanation | image | info
            | invalid_model | load_mcp_documentation | mcp_notification | mcp_server_request_started
            | mistake_limit_reached | report_bug | sliding_window_truncation | subagent | task_progress
            | too_many_tools_warning | user_edit_todos""");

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
            case "completion_result", "plan_completion_result", "new_task" ->
                message.reply(text.replaceFirst("HAS_CHANGES$", ""));
            case "reasoning" -> message.thinking(data.any("text", "reasoning").text());
            case "followup", "plan_mode_respond", "plan_mode_response", "act_mode_respond" ->
                message.reply(fields.any("question", "response").or(fields).text());
            case "condense_context", "condense", "summarize_task" ->
                message.compaction(data.get("contextCondense", "summary")
                        .or(data.get("text"))
                        .text());
            case "api_req_started", "api_req_finished" -> {
                events.usingModel(
                        data.get("modelInfo", "modelId").or(data.get("model")).text());
                events.usage(row.key(), tokens(fields), fields.get("cost"));
            }
            case "subagent_usage" -> events.otherUsage(row.key(), "", tokens(fields), fields.get("cost"));
            case "command_output",
                    "mcp_server_response",
                    "codebase_search_result",
                    "browser_action_result",
                    "subtask_result" -> output(PlainText.of(fields.without("screenshot")));
            case "error", "diff_error", "api_req_failed" -> events.injected(text);
            case "user_feedback_diff" -> events.injected(fields.text("diff"));
            default -> {
                if (TaskCalls.isCall(data)) {
                    call();
                } else if (fields.get("tool").is("summarizeTask")) {
                    message.compaction(data.get("partial").isTrue() ? "" : fields.text("content"));
                } else if (!type.equals("tool") && !BOOKKEEPING.matcher(type).matches()) {
                    events.unknown(type);
                }
            }
        }
    }

    private String callId() {
        return row.session() + " " + row.data().text(ResultPairer.CALL);
    }

    private void call() {
        ToolUse tool = TaskCalls.tool(row.data());
        Json arguments = TaskCalls.arguments(row.data());
        // For a tool that reads, the content is its result, or just the file's path.
        boolean reads = tool.is(ToolKind.READ);
        message.revisableCall(callId(), tool, reads ? arguments.without("content") : arguments);
        if (reads && !tool.name().equals("readFile")) {
            output(PlainText.of(arguments.get("content")));
        }
    }

    /** Output comes in pieces. They stand in for the result that the model is sent, which may never come. */
    private void output(String text) {
        if (state.get(ANSWERED).equals(callId())) {
            return;
        }
        state.put(PIECES, row.key(), callId());
        events.add(new Event.Retract(row.key()));
        events.add(new Event.Provisional(
                row.key(), List.of(new Event.ToolResult(new Event.Text(callId(), text), null)), true));
    }

    /** Reads a result that {@link TaskTimeline} has placed among the displayed messages. */
    void readResult() {
        Json result = row.data();
        events.usingModel(result.text("model"));
        if (result.text(ResultPairer.CALL).isEmpty()) {
            events.unpaired(
                    Role.TOOL_RESULT,
                    ToolDescriptions.of(result.text("tool"), Json.MISSING)
                            .withOutcome(Outcome.of(!TaskResults.failed(result)), List.of()),
                    new Event.Text(row.key(), TaskResults.output(result)));
            return;
        }
        for (String piece : state.keys(PIECES)) {
            if (state.get(PIECES, piece).equals(callId())) {
                state.remove(PIECES, piece);
                events.add(new Event.Retract(piece));
            }
        }
        state.set(ANSWERED, callId());
        message.result(callId(), TaskResults.output(result), TaskResults.failed(result));
    }

    private static Tokens tokens(Json request) {
        long read = request.number("cacheReads");
        long written = request.number("cacheWrites");
        long input = request.number("tokensIn");
        // Versions that name the protocol count the cache as input.
        boolean includesCache = request.get("apiProtocol").exists() && input >= read + written;
        return new Tokens(
                includesCache ? input - read - written : input, request.number("tokensOut"), read, written, 0);
    }
}
