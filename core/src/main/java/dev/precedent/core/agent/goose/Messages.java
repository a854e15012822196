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
        Consumer<String> onText = data.get(Compactions.SUMMARY).isTrue()
                ? message::compaction
                : data.get(Compactions.HIDDEN).isTrue()
                        ? events::injected
                        : data.get("role").is("user") ? text -> message.prompt(text, "info-msg") : message::reply;
        if (!data.get("content").isArray()) {
            events.unknown("message");
        }
        for (Json block : data.get("content").items()) {
            switch (block.text("type")) {
                case "toolRequest", "frontendToolRequest" -> call(block.text("id"), block.get("toolCall"), message);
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

    /** A name is {@code EXTENSION__TOOL}, or bare for a newer built-in tool. A call that Goose could not parse has only an error. */
    private static void call(String id, Json call, MessageEvents message) {
        String name = call.get("value").text("name");
        Json arguments = call.get("value", "arguments").or(call.get("error"));
        String builtIn = name.replaceFirst("^developer__", "");
        ToolKind kind = switch (builtIn) {
            case "shell" -> ToolKind.SHELL;
            case "text_editor" -> arguments.get("command").is("view") ? ToolKind.READ : ToolKind.EDIT;
            case "write", "edit" -> ToolKind.EDIT;
            default -> builtIn.contains("__") ? ToolKind.MCP : null;
        };
        message.call(
                id,
                kind == null ? ToolDescriptions.of(name, arguments) : ToolDescriptions.ofKind(name, arguments, kind),
                kind == ToolKind.EDIT ? asEdit(arguments) : arguments);
    }

    /** Gives an edit's arguments the names that other agents use, so that its path comes first and its lines can be blamed. */
    private static Json asEdit(Json arguments) {
        return arguments
                .without("command", "before", "after")
                .with("action", arguments.get("command"))
                .with("old_text", arguments.get("before"))
                .with("new_text", arguments.get("after"))
                .with("diff", arguments.get("diff").exists() ? Json.of("\n" + arguments.text("diff")) : Json.MISSING);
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
                result.get("status").is("error")
                        || value.get("isError").isTrue()
                        || value.get("structuredContent").number("exit_code") != 0);
    }
}
