package dev.precedent.core.agent.continuedev;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Set;

/** Reads the items of a session's history. */
final class HistoryItems {
    private HistoryItems() {}

    static List<Json> callStates(Json item) {
        return item.get("toolCallState").exists()
                ? List.of(item.get("toolCallState"))
                : item.get("toolCallStates").items();
    }

    static void read(Json item, MessageEvents message, EventCollector events) {
        Json said = item.get("message");
        String text = PlainText.ofParts(said.get("content"));
        events.usingModel(item.get("model").or(said.get("usage", "model")).text());
        message.thinking(item.get("reasoning").text("text"));
        switch (said.text("role")) {
            case "user" -> {
                message.prompt(text);
                item.get("contextItems").items().forEach(context -> events.injected(context.text("content")));
            }
            case "assistant" -> message.reply(text.equals(item.text("conversationSummary")) ? "" : text);
            case "thinking" -> message.thinking(text);
            case "tool" -> message.result(said.text("toolCallId"), text, false);
            case "system" -> events.injected(text);
            default -> events.unknown("message/" + said.text("role"));
        }
        for (Json call : callStates(item).isEmpty() ? said.get("toolCalls").items() : List.<Json>of()) {
            call(call, Json.MISSING, message);
        }
        for (Json call : callStates(item)) {
            if (!call.get("status").is("generating")) {
                call(call.get("toolCall"), call.get("parsedArgs"), message);
            }
            if (Set.of("done", "errored", "canceled").contains(call.text("status"))) {
                List<Json> output = call.get("output").items();
                message.result(
                        call.text("toolCallId"),
                        output.stream().map(part -> part.text("content")).collect(joining("\n")),
                        !call.get("status").is("done")
                                || output.stream()
                                        .anyMatch(part -> part.text("status").startsWith("Command failed")));
            }
        }
        message.compaction(item.text("conversationSummary"));
    }

    private static void call(Json call, Json parsed, MessageEvents message) {
        message.call(
                call.text("id"),
                call.get("function").text("name").replaceFirst("^builtin_", ""),
                parsed.or(call.get("function", "arguments")));
    }
}
