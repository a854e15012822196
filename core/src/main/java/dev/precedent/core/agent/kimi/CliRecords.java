package dev.precedent.core.agent.kimi;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads Kimi CLI's records.
 *
 * @param writer empty, or the call that started the subagent whose record it is
 */
record CliRecords(String writer, MessageEvents message, Calls calls, AdapterState state, EventCollector events) {
    private static final Set<String> AFTER_ARGUMENTS = Set.of("ToolCall", "StepBegin", "StepInterrupted", "TurnEnd");
    private static final Pattern BOOKKEEPING = Pattern.compile(
            "(?:Step|Approval|MCP|Hook|Btw|Question).*|TurnEnd|CompactionBegin|Notification|PlanDisplay|ToolCallRequest");

    void read(Json record) {
        Json payload = record.get("payload");
        String type = record.text("type");
        String callId = writer + payload.any("tool_call_id", "id").text();
        if (AFTER_ARGUMENTS.contains(type)
                || (type.equals("ToolResult") && state.get(partial(), "id").equals(callId))) {
            addCall();
        }
        switch (type) {
            case "TurnBegin", "SteerInput" -> message.prompt(PlainText.ofParts(payload.get("user_input")), "system");
            case "ContentPart" -> message.block(payload, message::reply);
            case "ToolCall" -> {
                state.put(partial(), "id", callId);
                state.put(partial(), "name", payload.get("function").text("name"));
                addArguments(payload.get("function").text("arguments"));
            }
            case "ToolCallPart" -> addArguments(payload.text("arguments_part"));
            case "ToolResult" -> {
                Json value = payload.get("return_value");
                calls.result(
                        callId,
                        PlainText.ofParts(value.get("output")) + "\n" + value.text("message"),
                        value.get("is_error").isTrue());
            }
            case "SubagentEvent" -> {
                events.bySubagent();
                String parentCall =
                        payload.any("parent_tool_call_id", "task_tool_call_id").text();
                new CliRecords(parentCall + " ", message, calls, state, events).read(payload.get("event"));
            }
            case "StatusUpdate" -> status(payload);
            case "CompactionEnd" -> {
                if (writer.isEmpty()) {
                    events.add(new Event.Compacted());
                }
            }
            default -> {
                if (!BOOKKEEPING.matcher(type).matches()) {
                    events.unknown(type);
                }
            }
        }
    }

    /** A subagent's own log repeats these, with the same message id. */
    private void status(Json payload) {
        Json usage = payload.get("token_usage");
        events.contextLimit(payload.number("max_context_tokens"));
        events.usage(
                payload.get("message_id").or(Json.of(calls.recordId())).text() + usage,
                new Tokens(
                        usage.number("input_other"),
                        usage.number("output"),
                        usage.number("input_cache_read"),
                        usage.number("input_cache_creation"),
                        0));
    }

    /** The table of the call whose arguments are still arriving. */
    private String partial() {
        return "partial call " + writer;
    }

    private void addArguments(String part) {
        String arguments = state.get(partial(), "arguments") + part;
        state.put(partial(), "arguments", arguments);
        if (part.stripTrailing().endsWith("}") && JsonReader.parse(arguments).isPresent()) {
            addCall();
        }
    }

    private void addCall() {
        if (!state.get(partial(), "id").isEmpty()) {
            calls.call(
                    state.get(partial(), "id"),
                    state.get(partial(), "name"),
                    Json.of(state.get(partial(), "arguments")));
        }
        state.clear(partial());
    }
}
