package dev.precedent.core.agent.codex;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Title;
import dev.precedent.core.text.json.Json;
import java.util.Set;
import java.util.stream.Stream;

/** Reads Codex's UI events. Most duplicate a response item, but some files have only events. */
final class EventMessages {
    private static final Set<String> BOOKKEEPING = Set.of(
            "collab_close_end",
            "collab_resume_end",
            "context_compacted",
            "entered_review_mode",
            "exec_command_begin",
            "guardian_assessment",
            "image_generation_begin",
            "mcp_tool_call_begin",
            "patch_apply_begin",
            "sub_agent_activity",
            "thread_goal_cleared",
            "thread_settings_applied",
            "turn_aborted",
            "undo_completed",
            "undo_started",
            "view_image_tool_call",
            "web_search_begin");

    private static final Set<String> BOOKKEEPING_ITEMS = Set.of(
            "ContextCompaction",
            "EnteredReviewMode",
            "Extension",
            "HookPrompt",
            "ImageGeneration",
            "ImageView",
            "SubAgentActivity");

    private EventMessages() {}

    static void read(Json event, Turn turn, EventCollector events) {
        String type = event.text("type");
        switch (type) {
            case "task_started", "turn_started" -> {
                turn.begin(event.text("turn_id"));
                events.contextLimit(event.number("model_context_window"));
            }
            case "user_message" -> prompt(event.text("message"), turn, events);
            case "agent_message" -> copy(Role.ASSISTANT, event.text("message"), turn, events);
            case "agent_reasoning", "agent_reasoning_raw_content" ->
                copy(Role.THINKING, event.text("text"), turn, events);
            case "exited_review_mode" -> review(event.get("review_output"), turn, events);
            case "thread_name_updated" -> name(event.text("thread_name"), events);
            case "thread_goal_updated" ->
                new UserText(turn, events).goal(event.get("goal").text("objective"));
            case "thread_rolled_back" -> turn.rollBack(event.number("num_turns"), events);
            case "token_count" -> TokenCounts.runningTotal(event.get("info"), turn, events);
            case "item_completed" -> item(event.get("item"), turn, events);
            case "patch_apply_end", "mcp_tool_call_end", "exec_command_end" -> Calls.step(event, turn, events);
            case "web_search_end" -> WebSearches.event(event, turn, events);
            case "collab_agent_spawn_end",
                    "collab_agent_interaction_end",
                    "collab_waiting_end",
                    "dynamic_tool_call_request",
                    "dynamic_tool_call_response" -> Calls.otherEvent(event, turn, events);
            case "image_generation_end" -> Calls.imageGeneration(event, events);
            case "task_complete", "turn_complete" -> {
                events.injected(PlainText.ofStrings(event.get("error")));
                if (!turn.hasReply()) {
                    copy(
                            Role.ASSISTANT,
                            turn.record().full().get().get("payload").text("last_agent_message"),
                            turn,
                            events);
                }
            }
            case "error", "warning", "stream_error" -> events.injected(event.text("message"));
            default -> {
                if (!BOOKKEEPING.contains(type)) {
                    events.unknown("event_msg/" + type);
                }
            }
        }
    }

    private static void item(Json item, Turn turn, EventCollector events) {
        String type = item.text("type");
        switch (type) {
            case "UserMessage" -> prompt(PlainText.ofParts(item.get("content")), turn, events);
            case "AgentMessage" -> copy(Role.ASSISTANT, PlainText.ofParts(item.get("content")), turn, events);
            case "Plan" -> copy(Role.ASSISTANT, item.text("text"), turn, events);
            case "Reasoning" ->
                Stream.of("summary_text", "raw_content")
                        .map(field -> PlainText.ofParts(item.get(field)))
                        .filter(text -> !text.isBlank())
                        .findFirst()
                        .ifPresent(text -> copy(Role.THINKING, text, turn, events));
            case "WebSearch" -> WebSearches.event(item, turn, events);
            case "CollabAgentToolCall", "DynamicToolCall", "FunctionCallOutput" -> Calls.otherEvent(item, turn, events);
            case "ExitedReviewMode" -> review(item.get("review_output"), turn, events);
            case "CommandExecution", "FileChange", "McpToolCall" -> Calls.step(item, turn, events);
            default -> {
                if (!BOOKKEEPING_ITEMS.contains(type)) {
                    events.unknown("item/" + type, item);
                }
            }
        }
    }

    private static void prompt(String text, Turn turn, EventCollector events) {
        turn.duplicates(Role.USER).copy(turn.record().line(), text, events, out -> {
            UserText user = new UserText(turn, out);
            String typed = user.typed(text, "");
            if (!typed.isBlank()) {
                turn.prompted();
                out.prompt(new Event.Text(turn.idOfCopy(Role.USER), typed), turn.isSubagent());
            }
        });
    }

    private static void copy(Role role, String text, Turn turn, EventCollector events) {
        if (text.isBlank() || text.equals("<EXTERNAL SESSION IMPORTED>")) {
            return;
        }
        if (role == Role.ASSISTANT) {
            turn.replied();
        }
        turn.duplicates(role).copy(turn.record().line(), text, events, out -> out.say(role, turn.idOfCopy(role), text));
    }

    /** Matches by the explanation, since the reply that repeats a review rewords its findings. */
    private static void review(Json output, Turn turn, EventCollector events) {
        String explanation = output.text("overall_explanation");
        String text = Stream.concat(
                        Stream.of(explanation),
                        output.get("findings").items().stream()
                                .map(finding -> finding.text("title") + "\n" + finding.text("body")))
                .collect(joining("\n\n"));
        turn.duplicates(Role.ASSISTANT)
                .copy(
                        turn.record().line(),
                        explanation.isBlank() ? text : explanation,
                        events,
                        out -> out.say(Role.ASSISTANT, turn.idOfCopy(Role.ASSISTANT), text));
    }

    /** Codex names a thread after its first message, which may start with the context that Precedent gave it. */
    static void name(String name, EventCollector events) {
        if (!name.startsWith(MachineText.CONTEXT_MARKER)) {
            events.title(name, Title.Origin.CHOSEN);
        }
    }
}
