package dev.precedent.core.agent.claude;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A {@code user} or {@code assistant} record of the session or of a subagent.
 *
 * @param json the record, unwrapped if it came in a {@code progress} record
 * @param agentId the subagent that wrote it, or empty
 */
record Message(RawRecord record, Json json, String agentId, boolean sidechain) {

    /** These subagents start from a copy of their parent's conversation, and report nothing back. */
    private static final List<String> FORKED_AGENTS = List.of("acompact", "aside_question", "aprompt_suggestion");

    static Message of(RawRecord record) {
        Json json = record.json();
        boolean sidechain =
                json.get("isSidechain").isTrue() || !record.source().subagent().isEmpty();
        return new Message(record, json, json.text("agentId"), sidechain);
    }

    static Optional<Message> inProgress(RawRecord record) {
        Json data = record.json().get("data");
        return data.get("message").get("message").isObject()
                ? Optional.of(new Message(record, data.get("message"), data.text("agentId"), true))
                : Optional.empty();
    }

    /** Falls back to the file and line, since copies cannot be detected without a uuid. */
    String id() {
        String uuid = json.text("uuid");
        return uuid.isEmpty() ? record.source().name() + ":" + record.line() : uuid;
    }

    void read(AdapterState state, EventCollector events) {
        if (sidechain && record.source().subagent().isEmpty()) {
            events.bySubagent();
        }
        Json content = json.get("message").get("content");
        if (!content.isString() && !content.isArray()) {
            events.unknown(json.text("type") + " without content");
        } else if (json.get("type").is("assistant")) {
            readReply(content, state, events);
        } else {
            readUser(content, state, events);
        }
    }

    private void readReply(Json content, AdapterState state, EventCollector events) {
        Json message = json.get("message");
        if (message.get("model").is("<synthetic>")) {
            events.injected(PlainText.ofParts(content));
            return;
        }
        events.usingModel(message.text("model"));
        new Responses(state).count(this, events);
        if (!sidechain) {
            new PromptQueue(state).replied(events.time());
        }
        if (content.isString()) {
            reply(content.text(), events);
        }
        for (Json block : content.items()) {
            String type = block.text("type");
            switch (type) {
                case "text" -> reply(block.text("text"), events);
                case "thinking" -> events.say(Role.THINKING, id(), block.text("thinking"));
                case "redacted_thinking", "image" -> {}
                case "tool_use", "server_tool_use", "mcp_tool_use" -> {
                    Tools.duplicates(state).originalById(block.text("id"), events);
                    Tools.call(block, session(), state, events);
                }
                default -> {
                    if (type.endsWith("_tool_result")) {
                        Tools.serverResult(block, events);
                    } else {
                        events.unknown("assistant/" + type, block);
                    }
                }
            }
        }
    }

    private void reply(String text, EventCollector events) {
        Event.Text reply = new Event.Text(id(), text);
        events.say(Role.ASSISTANT, reportsBack() ? reply.asReport(agentId) : reply);
    }

    private void readUser(Json content, AdapterState state, EventCollector events) {
        List<String> texts = new ArrayList<>();
        if (content.isString()) {
            texts.add(content.text());
        }
        for (Json block : content.items()) {
            switch (block.text("type")) {
                case "text" -> texts.add(block.text("text"));
                case "tool_result" -> {
                    new Responses(state).countResult();
                    Tools.result(block, this, state, events);
                }
                case "image", "document", "tool_reference" -> {}
                default -> events.unknown("user/" + block.text("type"), block);
            }
        }
        if (texts.isEmpty()) {
            return;
        }
        boolean typed = json.get("origin").get("kind").is("human");
        String text = String.join(
                "\n", typed || json.get("isMeta").isTrue() ? texts : UserText.withoutMachineBlocks(texts, events));
        if (json.get("isCompactSummary").isTrue() || (!typed && text.startsWith(UserText.SUMMARY))) {
            events.summary("compaction", id(), UserText.compactionSummary(text, events));
            Rewinds.reset(state);
            return;
        }
        new PromptQueue(state).delivered(text, events, out -> {
            if (new Prompt(this, state, out).read(text, json)) {
                Rewinds.typed(this, state, out);
                new Responses(state).countPrompt();
            }
        });
    }

    String session() {
        return record.json().text("sessionId");
    }

    private boolean reportsBack() {
        return !agentId.isEmpty() && !isFork();
    }

    boolean isFork() {
        return FORKED_AGENTS.stream().anyMatch(agentId::startsWith);
    }
}
