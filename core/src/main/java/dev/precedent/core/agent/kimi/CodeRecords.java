package dev.precedent.core.agent.kimi;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.DuplicateRecords;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Set;

/** Reads Kimi Code's records. */
record CodeRecords(long line, MessageEvents message, Calls calls, AdapterState state, EventCollector events) {

    private static final String PROMPT_LINES = "prompt lines";
    private static final String NAMES_MODELS = "names models";
    /** What precedes the dot in the types that hold settings or progress, or repeat another record. */
    private static final Set<String> BOOKKEEPING = Set.of(
            "metadata",
            "forked",
            "agent",
            "cron",
            "file_history",
            "full_compaction",
            "micro_compaction",
            "goal",
            "human",
            "interaction",
            "interruptionReminder",
            "llm",
            "mcp",
            "permission",
            "plan",
            "plan_mode",
            "plugin",
            "prompt",
            "runtime",
            "staleGuard",
            "subagent",
            "swarm_mode",
            "task",
            "token_counting",
            "tools",
            "tower_mode",
            "turn");

    void read(Json record) {
        String type = record.text("type");
        switch (type) {
            case "turn.prompt", "turn.steer" -> prompt(record);
            case "context.append_message" -> appended(record.get("message"));
            case "context.append_loop_event" -> loopEvent(record.get("event"));
            case "usage.record" -> usage(record);
            case "llm.request" -> {
                state.set(NAMES_MODELS, "yes");
                events.usingModel(record.text("model"));
            }
            case "config.update", "profile.bind" -> events.injected(record.text("systemPrompt"));
            case "context.undone", "context.update_token_count" -> {}
            case "context.apply_compaction" ->
                message.compaction(
                        record.get("summary").isObject()
                                ? PlainText.ofParts(record.get("summary", "content"))
                                : record.any("summary", "contextSummary").text());
            case "context.clear" -> events.add(new Event.Compacted());
            case "context.undo" -> undo(record.get("count").or(Json.of(1)).number());
            default -> {
                if (!BOOKKEEPING.contains(FileNames.stem(type))) {
                    events.unknown(type);
                }
            }
        }
    }

    private void prompt(Json record) {
        String text = PlainText.ofParts(record.get("input"));
        Json origin = record.get("origin");
        prompts().original(List.of(text), events);
        if (origin.get("trigger").is("user-slash")) {
            state.put(PROMPT_LINES, Long.toString(line), "command");
            message.prompt("/%s %s"
                    .formatted(
                            origin.any("skillName", "commandName").text(),
                            origin.any("skillArgs", "commandArgs").text()));
            events.injected(text);
        } else if (isTyped(record)) {
            state.put(PROMPT_LINES, Long.toString(line), "prompt");
            message.prompt(text);
        } else {
            events.injected(text);
        }
    }

    /** A usage record's model is only the user's alias, so a request's is preferred. */
    private void usage(Json record) {
        Json usage = record.get("usage");
        events.usingModel(state.get(NAMES_MODELS).isEmpty() ? Markup.after(record.text("model"), "/") : "");
        events.usage(
                calls.recordId() + usage,
                new Tokens(
                        usage.number("inputOther"),
                        usage.number("output"),
                        usage.number("inputCacheRead"),
                        usage.number("inputCacheCreation"),
                        0));
    }

    /** A subagent's task comes from the system. */
    private static boolean isTyped(Json record) {
        return Set.of("", "user").contains(record.get("origin").text("kind"))
                || record.get("origin", "name").is("subagent");
    }

    private DuplicateRecords prompts() {
        return new DuplicateRecords(state, "prompts");
    }

    /** An appended user message repeats a prompt, except in a migrated session, which has only these records. */
    private void appended(Json said) {
        String text = PlainText.ofParts(said.get("content"));
        if (!said.get("role").is("user")) {
            new ContextMessages(message, calls, events).read(said);
        } else if (isTyped(said)) {
            prompts()
                    .copy(
                            line,
                            text,
                            events,
                            out -> new ContextMessages(new MessageEvents(calls.recordId(), state, out), calls, out)
                                    .read(said));
        } else {
            events.injected(text);
        }
    }

    private void loopEvent(Json event) {
        String callId = event.text("toolCallId");
        switch (event.text("type")) {
            case "content.part" -> message.block(event.get("part"), message::reply);
            case "tool.call" -> calls.call(callId, event.text("name"), event.get("args"));
            case "tool.result" ->
                calls.result(
                        callId,
                        PlainText.ofOutput(event.get("result", "output")),
                        event.get("result", "isError").isTrue());
            case "step.begin", "step.end" -> {}
            default -> events.unknown("event/" + event.text("type"));
        }
    }

    private void undo(long turns) {
        List<String> undone = state.keys(PROMPT_LINES).reversed().stream()
                .limit(Math.max(0, turns))
                .toList();
        undone.forEach(prompt -> state.remove(PROMPT_LINES, prompt));
        if (!undone.isEmpty()) {
            events.rewoundTo(undone.getLast());
        }
    }
}
