package dev.precedent.core.adapter.codex;

import dev.precedent.core.adapter.Event;
import dev.precedent.core.adapter.Events;
import dev.precedent.core.adapter.Markup;
import dev.precedent.core.adapter.PlainText;
import dev.precedent.core.json.Json;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Role;
import java.util.List;
import java.util.StringJoiner;

/** The items that the model was sent or produced: the conversation itself. */
final class Items {
    private static final String[] INJECTED_TAGS = {
        "environment_context",
        "user_instructions",
        "skill",
        "recommended_plugins",
        "turn_aborted",
        "permissions",
        "hook_prompt",
        "goal_context",
        "codex_internal_context",
        "user_action",
        "INSTRUCTIONS"
    };
    private static final String LAST_SUMMARY = "last summary";

    private Items() {}

    static void read(Json item, Json metadata, Turn turn, Events events) {
        String type = item.text("type");
        switch (type) {
            case "message" -> message(item, metadata, turn, events);
            case "reasoning" ->
                events.say(
                        Role.THINKING,
                        turn.idOf(item, Role.THINKING),
                        PlainText.ofParts(item.get("summary")) + "\n" + PlainText.ofParts(item.get("content")));
            case "function_call", "custom_tool_call", "local_shell_call" -> Calls.call(item, turn, events);
            case "function_call_output", "custom_tool_call_output", "local_shell_call_output" ->
                Calls.output(item, turn, events);
            case "web_search_call" -> Calls.webSearch(item, turn, events);
            case "agent_message" -> mail(item, turn, events);
            case "additional_tools", "tool_search_output" -> events.injected(PlainText.ofStrings(item.get("tools")));
            case "tool_search_call" -> events.injected(PlainText.ofStrings(item.get("arguments")));
            case "compaction", "ghost_snapshot" -> {}
            default -> events.unknown("response_item/" + type);
        }
    }

    private static void message(Json item, Json metadata, Turn turn, Events events) {
        Json content = item.get("content");
        switch (item.text("role")) {
            case "user" -> userMessage(item, turn, events);
            case "assistant" -> {
                String text = PlainText.ofParts(content);
                String id = turn.idOf(item, Role.ASSISTANT);
                if (metadata.get("compaction_output").exists()
                        && !metadata.get("compaction_output").isFalse()) {
                    turn.state().set(LAST_SUMMARY, Hashes.of(text.strip()));
                    events.summary("compaction", id, text);
                } else {
                    Event.Text said = new Event.Text(id, text);
                    events.say(
                            Role.ASSISTANT,
                            turn.isSubagent() && item.get("phase").is("final_answer") ? asReport(said) : said);
                }
            }
            case "developer", "system" -> parts(content).forEach(part -> events.injected(PlainText.ofParts(part)));
            default -> events.unknown("message/" + item.text("role"));
        }
    }

    private static void userMessage(Json item, Turn turn, Events events) {
        List<Json> parts = parts(item.get("content"));
        List<Json> kinds = item.get("internal_chat_message_metadata_passthrough")
                .get("content_item_kinds")
                .items();
        StringJoiner typed = new StringJoiner("\n");
        for (int i = 0; i < parts.size(); i++) {
            String text = PlainText.ofParts(parts.get(i));
            String kind = i < kinds.size() ? kinds.get(i).text() : "unknown";
            if (text.isEmpty() || text.equals("</image>") || (Markup.opensWith(text, "image") && text.endsWith(">"))) {
                continue;
            }
            if (Markup.opensWith(text, "user_shell_command")) {
                Calls.shellEscape(turn.idOf(item, Role.TOOL_CALL), text, events);
            } else if (Markup.opensWith(text, "subagent_notification")) {
                events.unpaired(
                        Role.TOOL_RESULT,
                        Calls.SUBAGENT,
                        new Event.Text(turn.id(), PlainText.unescape(Markup.inside(text, "subagent_notification"))));
            } else if (kind.equals("unknown") ? looksInjected(text) : !kind.startsWith("user.")) {
                events.project(Markup.opensWith(text, "environment_context") ? Markup.inside(text, "cwd") : "");
                events.injected(text);
            } else {
                typed.add(text);
            }
        }
        if (typed.length() == 0) {
            return;
        }
        Event.Text prompt = new Event.Text(turn.idOf(item, Role.USER), typed.toString());
        turn.prompted();
        events.prompt(prompt, turn.isSubagent());
    }

    private static boolean looksInjected(String text) {
        return text.startsWith("# AGENTS.md instructions") || Markup.opensWith(text, INJECTED_TAGS);
    }

    private static List<Json> parts(Json content) {
        return content.isArray() ? content.items() : List.of(content);
    }

    private static void mail(Json item, Turn turn, Events events) {
        String text = PlainText.ofParts(item.get("content"));
        Event.Text payload = new Event.Text(turn.idOf(item, Role.TOOL_RESULT), Markup.after(text, "Payload:\n"));
        if (text.startsWith("Message Type: NEW_TASK")) {
            events.unpaired(Role.TOOL_CALL, Calls.SUBAGENT, payload);
        } else {
            boolean report = text.startsWith("Message Type: FINAL_ANSWER");
            events.unpaired(Role.TOOL_RESULT, Calls.SUBAGENT, report ? asReport(payload) : payload);
        }
    }

    /**
     * The mail names its sender by a path and the sender's file by an id, so only the words connect them. A short
     * report such as "Done." is left alone, since unrelated subagents say the same.
     */
    private static Event.Text asReport(Event.Text text) {
        return text.text().length() < 40 ? text : text.copyOf("codex report", text.text());
    }

    static void compacted(String message, Turn turn, Events events) {
        String summary = message.startsWith("Another language model") ? Markup.after(message, "\n") : message;
        if (Hashes.of(summary.strip()) != turn.state().number(LAST_SUMMARY)) {
            events.summary("compaction", turn.id(), summary);
        }
        events.add(new Event.Compacted());
    }
}
