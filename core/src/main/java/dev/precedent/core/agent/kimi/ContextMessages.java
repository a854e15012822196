package dev.precedent.core.agent.kimi;

import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.text.json.Json;

/** Reads messages as the model sees them: the lines of Kimi CLI's context, and their copies in a migrated session. */
record ContextMessages(MessageEvents message, Calls calls, EventCollector events) {
    private static final String COMPACTED = "<system>Previous context has been compacted.";

    void read(Json said) {
        String text = PlainText.ofParts(said.get("content"));
        if (text.startsWith(COMPACTED)) {
            message.compaction(Markup.after(text, "</system>"));
            return;
        }
        switch (said.text("role")) {
            case "user" -> message.prompt(text, "system");
            case "assistant" -> {
                message.blocks(said.get("content"), message::reply);
                for (Json call : said.any("tool_calls", "toolCalls").items()) {
                    Json function = call.get("function").or(call);
                    calls.call(call.text("id"), function.text("name"), function.get("arguments"));
                }
            }
            case "tool" ->
                calls.result(
                        said.any("tool_call_id", "toolCallId").text(),
                        text,
                        said.get("isError").isTrue() || text.startsWith("<system>ERROR:"));
            case "system", "_system_prompt" -> events.injected(text);
            case "_checkpoint", "_usage" -> {}
            default -> events.unknown("message/" + said.text("role"));
        }
    }
}
