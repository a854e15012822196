package dev.precedent.core.agent.kimi;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.regex.Pattern;

/**
 * Reads Kimi CLI's records.
 *
 * @param scope makes ids unique among sessions
 */
record CliRecords(String scope, long line, MessageEvents message, AdapterState state, EventCollector events) {
    /** The call whose arguments are still arriving. */
    private static final String PARTIAL = "partial call";

    private static final Pattern BOOKKEEPING = Pattern.compile(
            "(?:Step|Approval|MCP|Hook|Btw|Question).*|TurnEnd|CompactionBegin|Notification|PlanDisplay|ToolCallRequest");

    void read(Json record) {
        Json payload = record.get("payload");
        String type = record.text("type");
        if (!type.equals("ToolCallPart")
                && (type.matches("ToolCall|StepBegin|StepInterrupted|TurnEnd")
                        || state.get(PARTIAL, "id").equals(scope + payload.text("tool_call_id")))) {
            addCall();
        }
        switch (type) {
            case "TurnBegin", "SteerInput" -> message.prompt(PlainText.ofParts(payload.get("user_input")), "system");
            case "ContentPart" -> message.block(payload, message::reply);
            case "ToolCall" -> {
                state.put(PARTIAL, "id", scope + payload.text("id"));
                state.put(PARTIAL, "name", payload.get("function").text("name"));
                addArguments(payload.get("function").text("arguments"));
            }
            case "ToolCallPart" -> addArguments(payload.text("arguments_part"));
            case "ToolResult" -> {
                Json value = payload.get("return_value");
                message.result(
                        scope + payload.text("tool_call_id"),
                        PlainText.ofParts(value.get("output")) + "\n" + value.text("message"),
                        value.get("is_error").isTrue());
            }
            case "SubagentEvent" -> {
                events.bySubagent();
                read(payload.get("event"));
            }
            case "StatusUpdate" -> {
                Json usage = payload.get("token_usage");
                events.contextLimit(payload.number("max_context_tokens"));
                // A subagent's own log repeats its events, with the same id.
                String id = payload.text("message_id");
                events.usage(
                        id.isEmpty() ? scope + line : id + usage,
                        new Tokens(
                                usage.number("input_other"),
                                usage.number("output"),
                                usage.number("input_cache_read"),
                                usage.number("input_cache_creation"),
                                0));
            }
            case "CompactionEnd" -> events.add(new Event.Compacted());
            default -> {
                if (!BOOKKEEPING.matcher(type).matches()) {
                    events.unknown(type);
                }
            }
        }
    }

    private void addArguments(String part) {
        String arguments = state.get(PARTIAL, "arguments") + part;
        state.put(PARTIAL, "arguments", arguments);
        if (part.stripTrailing().endsWith("}") && JsonReader.parse(arguments).isPresent()) {
            addCall();
        }
    }

    private void addCall() {
        if (!state.get(PARTIAL, "id").isEmpty()) {
            message.call(
                    state.get(PARTIAL, "id"), state.get(PARTIAL, "name"), Json.of(state.get(PARTIAL, "arguments")));
        }
        state.clear(PARTIAL);
    }
}
