package dev.precedent.core.agent.codex;

import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Reads response items: the conversation as sent to and from the model. */
final class Items {
    static final String SUMMARY = "Another language model started to solve";

    private static final String LAST_SUMMARY = "last summary";
    private static final int MIN_REPORT_LENGTH = 40;

    private Items() {}

    static void read(Json item, Json metadata, Turn turn, EventCollector events) {
        String type = item.text("type");
        switch (type) {
            case "message" -> message(item, metadata, turn, events);
            case "reasoning" -> reasoning(item, turn, events);
            case "function_call", "custom_tool_call", "local_shell_call" -> Calls.call(item, turn, events);
            case "function_call_output", "custom_tool_call_output", "local_shell_call_output" ->
                Calls.output(item, turn, events);
            case "web_search_call" -> WebSearches.item(item, turn, events);
            case "image_generation_call" -> Calls.imageGeneration(item, events);
            case "agent_message" -> {
                String text = PlainText.ofParts(item.get("content"));
                turn.duplicates(Role.TOOL_RESULT).original(List.of(text), events);
                agentMessage(turn.idOf(item, Role.TOOL_RESULT), text, events);
            }
            case "additional_tools", "tool_search_output" -> events.injected(PlainText.ofStrings(item.get("tools")));
            case "tool_search_call" -> events.injected(PlainText.ofStrings(item.get("arguments")));
            case "compaction",
                    "compaction_summary",
                    "context_compaction",
                    "configuration_update",
                    "ghost_snapshot" -> {}
            default -> events.unknown("response_item/" + type);
        }
    }

    private static void reasoning(Json item, Turn turn, EventCollector events) {
        String summary = PlainText.ofParts(item.get("summary"));
        String content = PlainText.ofParts(item.get("content"));
        if (!summary.isEmpty() || !content.isEmpty()) {
            turn.duplicates(Role.THINKING)
                    .original(
                            Stream.of(List.of(summary, content), texts(item.get("summary")), texts(item.get("content")))
                                    .flatMap(List::stream)
                                    .toList(),
                            events);
        }
        events.say(Role.THINKING, turn.idOf(item, Role.THINKING), summary + "\n" + content);
    }

    private static List<String> texts(Json content) {
        return parts(content).stream().map(PlainText::ofParts).toList();
    }

    /** The texts that may duplicate a reply. Its event omits citations and the plan, which has its own event. */
    private static List<String> eventTexts(String reply) {
        if (reply.indexOf('<') < 0) {
            return List.of(reply);
        }
        List<String> parts = new ArrayList<>(List.of(reply));
        String rest = Markup.remove(reply, "proposed_plan", plan -> parts.add(Markup.content(plan)));
        parts.add(Markup.before(rest, "<oai-mem-citation>"));
        return parts;
    }

    private static void message(Json item, Json metadata, Turn turn, EventCollector events) {
        Json content = item.get("content");
        switch (item.text("role")) {
            case "user" -> userMessage(item, turn, events);
            case "assistant" -> {
                String text = PlainText.ofParts(content);
                String id = turn.idOf(item, Role.ASSISTANT);
                turn.replied();
                turn.duplicates(Role.ASSISTANT).original(eventTexts(text), events);
                if (metadata.get("compaction_output").exists()
                        && !metadata.get("compaction_output").isFalse()) {
                    turn.state().set(LAST_SUMMARY, Hashes.of(text.strip()));
                    events.summary("compaction", id, text);
                } else {
                    Event.Text reply = new Event.Text(id, text);
                    events.say(
                            Role.ASSISTANT,
                            turn.isSubagent() && item.get("phase").is("final_answer") ? asReport(reply) : reply);
                }
            }
            case "developer", "system" -> parts(content).forEach(part -> events.injected(PlainText.ofParts(part)));
            default -> events.unknown("message/" + item.text("role"));
        }
    }

    private static void userMessage(Json item, Turn turn, EventCollector events) {
        List<String> parts = texts(item.get("content"));
        List<Json> kinds = item.get("internal_chat_message_metadata_passthrough")
                .get("content_item_kinds")
                .items();
        StringJoiner typed = new StringJoiner("\n");
        StringJoiner shown = new StringJoiner("\n");
        List<Event> others = EventCollector.of(out -> {
            for (int i = 0; i < parts.size(); i++) {
                String words = new UserText(turn, out)
                        .typed(parts.get(i), i < kinds.size() ? kinds.get(i).text() : "");
                if (!words.isBlank()) {
                    typed.add(words);
                    shown.add(parts.get(i));
                }
            }
        });
        int before = events.list().size();
        turn.duplicates(Role.USER)
                .original(
                        Stream.concat(parts.stream(), Stream.of(shown.toString()))
                                .toList(),
                        events);
        boolean hadCopy = events.list().size() > before;
        others.forEach(events::add);
        if (typed.length() > 0) {
            if (!hadCopy) {
                turn.prompted();
            }
            events.prompt(new Event.Text(turn.idOf(item, Role.USER), typed.toString()), turn.isSubagent());
        }
    }

    private static List<Json> parts(Json content) {
        return content.isArray() ? content.items() : List.of(content);
    }

    static void agentMessageCopy(String text, Turn turn, EventCollector events) {
        turn.duplicates(Role.TOOL_RESULT)
                .copy(
                        turn.record().line(),
                        text,
                        events,
                        out -> agentMessage(turn.idOfCopy(Role.TOOL_RESULT), text, out));
    }

    /** Reads speech from a voice session. Other realtime records hold only state. */
    static void voice(Json item, Turn turn, EventCollector events) {
        String text =
                PlainText.ofParts(item.get("text").or(item.get("transcript")).or(item.get("content")));
        Role role = item.get("role").is("user")
                ? Role.USER
                : item.get("role").is("assistant") ? Role.ASSISTANT : Role.SYSTEM;
        turn.duplicates(role).copy(turn.record().line(), text, events, out -> out.say(role, turn.idOfCopy(role), text));
    }

    private static void agentMessage(String id, String text, EventCollector events) {
        Event.Text payload = new Event.Text(id, Markup.after(text, "Payload:\n"));
        if (text.startsWith("Message Type: NEW_TASK")) {
            events.unpaired(Role.TOOL_CALL, Calls.SUBAGENT, payload);
        } else {
            boolean report = text.startsWith("Message Type: FINAL_ANSWER");
            events.unpaired(Role.TOOL_RESULT, Calls.SUBAGENT, report ? asReport(payload) : payload);
        }
    }

    /**
     * Matches a report by text alone, because the message names its sender by path and the sender's file by id. A short
     * report such as "Done." is not matched, since unrelated subagents send the same.
     */
    private static Event.Text asReport(Event.Text text) {
        return text.text().length() < MIN_REPORT_LENGTH ? text : text.copyOf("codex report", text.text());
    }

    static void summary(String message, Turn turn, EventCollector events) {
        String summary = message.startsWith(SUMMARY) ? Markup.after(message, "\n") : message;
        long hash = Hashes.of(summary.strip());
        if (hash != turn.state().number(LAST_SUMMARY)) {
            turn.state().set(LAST_SUMMARY, hash);
            events.summary("compaction", turn.id(), summary);
        }
    }

    static void compacted(String message, Turn turn, EventCollector events) {
        summary(message, turn, events);
        events.add(new Event.Compacted());
    }
}
