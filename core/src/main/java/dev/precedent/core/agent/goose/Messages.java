package dev.precedent.core.agent.goose;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.text.json.Json;
import java.util.Set;
import java.util.function.Consumer;

/** Reads the blocks of Goose's messages. */
final class Messages {
    private static final Set<String> BOOKKEEPING = Set.of(
            "redactedThinking",
            "actionRequired",
            "toolConfirmationRequest",
            "contextLengthExceeded",
            "summarizationRequested",
            "conversationCompacted");

    private Messages() {}

    static void read(Json data, MessageEvents message, EventCollector events) {
        events.at(Timestamps.parse(data.get("created")));
        Consumer<String> onText = data.get("metadata", "userVisible").isFalse()
                ? events::injected
                : data.get("role").is("user") ? text -> message.prompt(text, "info-msg") : message::reply;
        if (!data.get("content").isArray()) {
            events.unknown("message");
        }
        for (Json block : data.get("content").items()) {
            switch (block.text("type")) {
                case "toolRequest", "frontendToolRequest" ->
                    call(block.text("id"), block.get("toolCall", "value"), message);
                case "toolResponse" -> result(block.text("id"), block.get("toolResult"), message);
                case "error", "systemNotification" ->
                    events.injected(block.any("message", "msg", "text").text());
                default -> {
                    if (!BOOKKEEPING.contains(block.text("type"))) {
                        message.block(block, onText);
                    }
                }
            }
        }
    }

    /** A name is {@code EXTENSION__TOOL}. The text editor reads or writes, as its command says. */
    private static void call(String id, Json call, MessageEvents message) {
        String name = call.text("name");
        Json arguments = call.get("arguments");
        ToolKind kind = switch (name.replaceFirst("^developer__", "")) {
            case "shell" -> ToolKind.SHELL;
            case "text_editor" -> arguments.get("command").is("view") ? ToolKind.READ : ToolKind.EDIT;
            case "write", "edit" -> ToolKind.EDIT;
            default -> name.contains("__") ? ToolKind.MCP : null;
        };
        message.call(
                id,
                kind == null ? ToolDescriptions.of(name, arguments) : ToolDescriptions.ofKind(name, arguments, kind),
                arguments);
    }

    /** A result may have its text once for each audience. */
    private static void result(String id, Json result, MessageEvents message) {
        Json value = result.get("value");
        String output = value.get("content").or(value).items().stream()
                .map(part -> part.get("resource").or(part).text("text"))
                .distinct()
                .collect(joining("\n"));
        message.result(
                id,
                output + PlainText.of(result.get("error")),
                result.get("status").is("error") || value.get("isError").isTrue());
    }
}
