package dev.precedent.core.agent.web;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads claude.ai's conversations, whose messages are listed in no order. */
public final class ClaudeAiAdapter extends ExportAdapter {
    public ClaudeAiAdapter() {
        super("claude-ai", "chat_messages", "uuid");
    }

    @Override
    String idOf(Json conversation) {
        return conversation.text("uuid");
    }

    @Override
    void add(SourceName source, Json conversation, RecordSink sink) {
        Rows rows = new Rows(source, conversation.only("name", "summary"), sink);
        if (!conversation.get("chat_messages").isArray()) {
            rows.addUnknown(conversation);
        }
        List<Json> messages = conversation.get("chat_messages").items().stream()
                .sorted(comparing((Json message) ->
                                requireNonNullElse(Timestamps.parse(message.get("created_at")), Instant.MAX))
                        .thenComparing(message -> !message.get("sender").is("human")))
                .toList();
        Set<String> current = currentBranch(messages);
        for (Json message : messages) {
            Json data = message.without("updated_at", "files");
            if (current.contains(message.text("uuid"))) {
                rows.add(Row.MESSAGE, message.text("uuid"), data);
            } else {
                rows.addUndone(Row.MESSAGE, message.text("uuid"), data);
            }
        }
        rows.finish();
    }

    /** The newest message and those that led to it; all of them where the export does not link them. */
    private static Set<String> currentBranch(List<Json> messages) {
        Map<String, String> parents = new HashMap<>();
        messages.forEach(message -> parents.put(message.text("uuid"), message.text("parent_message_uuid")));
        if (messages.isEmpty()
                || messages.stream()
                        .skip(1)
                        .anyMatch(message -> !message.get("parent_message_uuid").exists())) {
            return parents.keySet();
        }
        Set<String> branch = new HashSet<>();
        String at = messages.getLast().text("uuid");
        while (parents.containsKey(at) && branch.add(at)) {
            at = parents.get(at);
        }
        // If a link is missing, the earlier messages cannot be told from undone ones.
        return at.equals(messages.getFirst().text("parent_message_uuid")) ? branch : parents.keySet();
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        if (row.kind().equals(Row.SESSION)) {
            events.title(data.text("name"), Title.Origin.GENERATED);
            events.summary("recap", row.key(), data.text("summary"));
            return;
        }
        MessageEvents message = row.message(state, events);
        events.at(Timestamps.parse(data.get("created_at")));
        Consumer<String> onText = data.get("sender").is("human")
                ? message::prompt
                : text -> message.reply(
                        Markup.remove(text, "antThinking", element -> message.thinking(Markup.content(element))));
        List<Json> blocks = data.get("content").items();
        if (blocks.stream()
                .allMatch(block ->
                        block.get("type").is("text") && block.text("text").isEmpty())) {
            onText.accept(data.text("text"));
        }
        int calls = 0;
        for (Json block : blocks) {
            calls += block.get("type").is("tool_use") ? 1 : 0;
            // A result follows its call, and either may lack an id.
            message.block(normalized(block, Json.of(row.key() + " " + calls)), onText);
        }
        for (Json attachment : data.get("attachments").items()) {
            events.unpaired(
                    Role.TOOL_RESULT,
                    ToolUse.of("attachment", ToolKind.READ),
                    new Event.Text(
                            row.key(), attachment.text("file_name") + "\n" + attachment.text("extracted_content")));
        }
        if (!data.get("sender").exists()) {
            events.unknown("message");
        }
    }

    /** Converts a block to the form that Anthropic's API has. */
    private static Json normalized(Json block, Json callId) {
        return switch (block.text("type")) {
            case "voice_note" -> block.with("type", Json.of("text"));
            case "tool_use" -> block.with("id", block.get("id").or(callId));
            case "tool_result" ->
                block.with("tool_use_id", block.get("tool_use_id").or(callId))
                        .with("content", withLinks(block.get("content")));
            default -> block;
        };
    }

    /** A web page in a result has its title and address beside its text. */
    private static Json withLinks(Json content) {
        return content.isArray()
                ? Json.array(content.items().stream()
                        .map(item -> item.get("url").exists()
                                ? Json.of(PlainText.ofStrings(item.only("text", "title", "url")))
                                : item)
                        .toList())
                : content;
    }
}
