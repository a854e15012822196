package dev.precedent.core.agent.zed;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Converts the messages of thread versions before 0.3.0 to the shape that they have since. */
final class OldThreads {
    private OldThreads() {}

    /** Leaves a message of any other shape as it is. */
    static List<Json> upgrade(List<Json> messages) {
        List<Json> upgraded = new ArrayList<>();
        for (int at = 0; at < messages.size(); at++) {
            Json message = messages.get(at);
            if (message.get("role").is("assistant")) {
                upgraded.add(reply(message, at + 1 < messages.size() ? messages.get(at + 1) : Json.MISSING));
            } else if (!message.get("role").exists()) {
                upgraded.add(message);
            } else if (message.get("tool_results").items().isEmpty()
                    || !text(message, "text").isBlank()) {
                upgraded.add(prompt(message));
            }
        }
        return upgraded;
    }

    /** What the user did not type becomes an attachment. */
    private static Json prompt(Json message) {
        boolean typed =
                message.get("role").is("user") && !message.get("is_hidden").isTrue();
        String text = text(message, "text");
        return field(
                "User",
                field(
                        "content",
                        Json.array(List.of(
                                field("Text", Json.of(typed ? text : "")),
                                field("Mention", field("content", Json.of(typed ? message.text("context") : text)))))));
    }

    /** In version 0.1.0 the results are in the user's next message. */
    private static Json reply(Json message, Json next) {
        List<Json> content = new ArrayList<>();
        content.add(field("Thinking", field("text", Json.of(text(message, "thinking")))));
        content.add(field("Text", Json.of(text(message, "text"))));
        message.get("tool_uses").items().forEach(call -> content.add(field("ToolUse", call)));
        Map<String, Json> results = new LinkedHashMap<>();
        for (Json holder : next.get("role").is("user") ? List.of(message, next) : List.of(message)) {
            holder.get("tool_results").items().forEach(result -> results.put(result.text("tool_use_id"), result));
        }
        return field("Agent", field("content", Json.array(content)).with("tool_results", Json.object(results)));
    }

    /** The oldest messages have one text in place of segments. */
    private static String text(Json message, String type) {
        return message.get("segments").items().stream()
                        .filter(segment -> segment.get("type").is(type))
                        .map(segment -> segment.text("text"))
                        .collect(joining())
                + message.text(type);
    }

    private static Json field(String name, Json value) {
        return Json.MISSING.with(name, value);
    }
}
