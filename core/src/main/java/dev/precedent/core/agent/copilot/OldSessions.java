package dev.precedent.core.agent.copilot;

import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the single-document sessions of 2025. Resuming one copies it into a single event. */
final class OldSessions {
    static final String HEADER = "legacy.session";
    static final String ENTRY = "legacy.entry";
    static final String MESSAGE = "legacy.message";

    private OldSessions() {}

    /** Prefers the timeline, which has times and the full history. The messages are only the model's last context. */
    static List<Json> records(Json document) {
        List<Json> records = new ArrayList<>();
        records.add(record(HEADER, "", document.get("startTime"), document.only("sessionId", "selectedModel")));
        List<Json> timeline = document.get("timeline").items();
        boolean hasTimeline =
                timeline.stream().anyMatch(entry -> entry.get("type").is("user"));
        for (Json item : hasTimeline ? timeline : document.get("chatMessages").items()) {
            String id = document.text("sessionId") + " " + (item.get("id").exists() ? item.text("id") : records.size());
            records.add(record(
                    hasTimeline ? ENTRY : MESSAGE, id, item.get("timestamp").or(document.get("startTime")), item));
        }
        return records;
    }

    private static Json record(String type, String id, Json time, Json data) {
        return Json.object(
                new TreeMap<>(Map.of("type", Json.of(type), "id", Json.of(id), "timestamp", time, "data", data)));
    }

    static void read(Json record, EventCollector events) {
        Json data = record.get("data");
        String id = record.text("id");
        String kind = data.get("type").or(data.get("role")).text();
        String text = PlainText.ofParts(data.get("text").or(data.get("content")));
        switch (record.get("type").is(HEADER) ? HEADER : kind) {
            case HEADER -> {
                events.session(data.text("sessionId"));
                events.usingModel(data.text("selectedModel"));
            }
            case "user" -> events.say(Role.USER, id, MachineText.strip(text, Conversation.MACHINE_TAGS, events));
            case "copilot", "assistant" -> {
                events.say(Role.ASSISTANT, id, text);
                data.get("tool_calls").items().forEach(call -> call(call.text("id"), call.get("function"), events));
            }
            case "tool" -> events.result(data.text("tool_call_id"), text, null);
            case "tool_call_requested" -> call(data.text("callId"), data, events);
            case "tool_call_completed" -> {
                call(data.text("callId"), data, events);
                events.result(
                        data.text("callId"),
                        data.get("result").text("log"),
                        Outcome.of(data.get("result").get("type").is("success")));
            }
            case "info", "warning", "error", "system" -> events.injected(text);
            default -> events.unknown("legacy/" + kind, data);
        }
    }

    private static void call(String id, Json call, EventCollector events) {
        Json arguments = call.get("arguments").decoded();
        events.call(id, ToolDescriptions.of(call.text("name"), arguments), PlainText.ofArguments(arguments));
    }
}
