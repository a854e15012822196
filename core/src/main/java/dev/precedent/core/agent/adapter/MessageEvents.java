package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Adds the parts of one message as events, for the many formats that have the same kinds of part. Not thread-safe. */
public final class MessageEvents {
    private static final String SHELL_CALLS = "shell calls";
    private static final String FIRST_MESSAGES = "first message with a call id";
    private static final String LATEST_CALLS = "latest call with an id";
    private static final int REMEMBERED_CALLS = 64;
    private static final String SUBAGENT = "subagent";
    private static final Pattern EXIT_CODE = Pattern.compile("(?i)\\bexit(?:ed with)?[ _]?(?:code|status):? *(-?\\d+)");
    /** Agents put an exit code at the start or the end. Elsewhere it is the command's own output. */
    private static final int EDGE = 200;

    private static final Set<String> WITHOUT_TEXT = Set.of(
            "image", "image_url", "imageUrl", "document", "redacted_thinking", "redacted-reasoning", "token_budget");

    private final String id;
    private final boolean revisable;
    private final AdapterState state;
    private final EventCollector events;
    private final Map<Role, Integer> parts = new EnumMap<>(Role.class);
    private String copyScope = "";

    /** @param id unique among all sessions, and the same in every copy of the message */
    public MessageEvents(String id, AdapterState state, EventCollector events) {
        this(id, false, state, events);
    }

    /** @param revisable whether a later version of the message replaces this one's text */
    public MessageEvents(String id, boolean revisable, AdapterState state, EventCollector events) {
        this.id = id;
        this.revisable = revisable;
        this.state = state;
        this.events = events;
    }

    /** Collapses each text with the same words in the session's other sources, whose ids differ. */
    public MessageEvents collapsingIn(String session) {
        copyScope = session;
        return this;
    }

    /** From this record on, prompts are the parent's tasks. It does nothing if no parent is named. */
    public void subagentOf(String parent) {
        events.subagentOf(parent);
        if (!parent.isBlank()) {
            state.set(SUBAGENT, parent);
        }
    }

    /** Adds what the user typed, and the elements with these tags as boilerplate. */
    public void prompt(String text, String... machineTags) {
        events.prompt(
                text(Role.USER, MachineText.strip(text, List.of(machineTags), events)),
                events.delegated() || !state.get(SUBAGENT).isEmpty());
    }

    /** Adds the content of one tag as the prompt, and the rest as boilerplate. Without the tag, all is the prompt. */
    public void promptInside(String tag, String text, String... machineTags) {
        StringJoiner typed = new StringJoiner("\n");
        String rest = Markup.remove(text, tag, element -> typed.add(Markup.content(element)));
        events.injected(rest.length() == text.length() ? "" : rest);
        prompt(rest.length() == text.length() ? text : typed.toString(), machineTags);
    }

    public void reply(String text) {
        events.say(Role.ASSISTANT, text(Role.ASSISTANT, text));
    }

    public void thinking(String text) {
        events.say(Role.THINKING, text(Role.THINKING, text));
    }

    public void compaction(String summary) {
        if (!summary.isBlank()) {
            events.compaction(id, summary);
        }
    }

    /**
     * Adds a call, whose kind is told from its name.
     *
     * @param callId empty if the format has none
     * @param arguments an object, or the same as JSON in a string
     */
    public void call(String callId, String name, Json arguments) {
        Json decoded = arguments.decoded();
        call(callId, ToolDescriptions.of(name, decoded), decoded);
    }

    public void call(String callId, ToolUse tool, Json arguments) {
        String text = PlainText.ofArguments(arguments);
        call(tool, new Event.Text(callId.isEmpty() ? text(Role.TOOL_CALL, text).id() : unique(callId), text));
    }

    /** Some providers number the calls of each reply anew, and a repeated call would be taken for a copy. */
    private String unique(String callId) {
        String first = state.get(FIRST_MESSAGES, callId).isEmpty() ? id : state.get(FIRST_MESSAGES, callId);
        state.put(FIRST_MESSAGES, callId, first, REMEMBERED_CALLS);
        state.put(LATEST_CALLS, callId, first.equals(id) ? callId : callId + " " + id, REMEMBERED_CALLS);
        return state.get(LATEST_CALLS, callId);
    }

    /** Adds a call whose arguments may still be arriving. Its id must be one that no other call reuses. */
    public void revisableCall(String callId, ToolUse tool, Json arguments) {
        call(tool, new Event.Text(callId, PlainText.ofArguments(arguments)).mayBeRevised());
    }

    private void call(ToolUse tool, Event.Text text) {
        if (tool.is(ToolKind.SHELL)) {
            state.put(SHELL_CALLS, text.id(), "yes");
        } else {
            state.remove(SHELL_CALLS, text.id());
        }
        events.add(new Event.ToolCall(tool, text));
    }

    /** A command has also failed if its output gives an exit code other than 0. */
    public void result(String callId, String output, boolean failed) {
        String call = state.get(LATEST_CALLS, callId).isEmpty() ? callId : state.get(LATEST_CALLS, callId);
        events.result(
                call,
                output,
                Outcome.of(!failed
                        && (state.get(SHELL_CALLS, call).isEmpty()
                                || exitCode(output).equals("0"))));
    }

    private static String exitCode(String output) {
        return Stream.of(
                        output.substring(Math.max(0, output.length() - EDGE)),
                        output.substring(0, Math.min(EDGE, output.length())))
                .flatMap(edge -> EXIT_CODE.matcher(edge).results().toList().reversed().stream())
                .map(found -> found.group(1))
                .findFirst()
                .orElse("0");
    }

    /** Adds content as Anthropic's API has it: a string, or a list of blocks. */
    public void blocks(Json content, Consumer<String> onText) {
        onText.accept(content.text());
        content.items().forEach(block -> block(block, onText));
    }

    public void block(Json block, Consumer<String> onText) {
        String type = block.text("type");
        switch (type) {
            case "text" -> onText.accept(block.text("text"));
            case "thinking", "think", "reasoning" ->
                thinking(block.any("thinking", "think", "text").text());
            case "tool_use" -> call(block.text("id"), block.text("name"), block.get("input"));
            case "tool_result" ->
                result(
                        block.text("tool_use_id"),
                        PlainText.ofOutput(block.get("content")),
                        block.get("is_error").isTrue());
            default -> {
                if (block.isString()) {
                    onText.accept(block.text());
                } else if (!WITHOUT_TEXT.contains(type)) {
                    events.unknown("block/" + type, block);
                }
            }
        }
    }

    private Event.Text text(Role role, String words) {
        Event.Text text = new Event.Text(
                id + " " + (words.isBlank() ? 0 : parts.merge(role, 1, Integer::sum)), words, 0, revisable);
        return copyScope.isEmpty() ? text : text.copyOf(copyScope, words);
    }
}
