package dev.precedent.core.agent.kimi;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.DuplicateRecords;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads Kimi Code's records.
 *
 * @param scope makes ids unique among sessions
 */
record CodeRecords(String scope, long line, MessageEvents message, AdapterState state, EventCollector events) {
    private static final String PROMPT_LINES = "prompt lines";
    private static final Pattern BOOKKEEPING = Pattern.compile(
            "metadata|forked|(?:llm|tools|permission|turn|mcp|goal|task|profile|interaction|token_counting|plugin|runtime|prompt|\\w+_mode|\\w+_compaction)\\..*|context\\.update_token_count");

    void read(Json record) {
        String type = record.text("type");
        switch (type) {
            case "turn.prompt", "turn.steer" -> {
                String text = PlainText.ofParts(record.get("input"));
                prompts().original(List.of(text), events);
                if (isTyped(record)) {
                    state.put(PROMPT_LINES, Long.toString(line), type);
                    message.prompt(text);
                } else {
                    events.injected(text);
                }
            }
            case "context.append_message" -> appended(record.get("message"));
            case "context.append_loop_event" -> loopEvent(record.get("event"));
            case "usage.record" -> {
                Json usage = record.get("usage");
                events.usingModel(Markup.after(record.text("model"), "/"));
                events.usage(
                        scope + line,
                        new Tokens(
                                usage.number("inputOther"),
                                usage.number("output"),
                                usage.number("inputCacheRead"),
                                usage.number("inputCacheCreation"),
                                0));
            }
            case "llm.request" -> events.usingModel(record.text("model"));
            case "config.update" -> events.injected(record.text("systemPrompt"));
            case "context.apply_compaction" ->
                message.compaction(
                        record.get("summary").isObject()
                                ? PlainText.ofParts(record.get("summary", "content"))
                                : record.text("summary"));
            case "context.clear" -> events.add(new Event.Compacted());
            case "context.undo" -> undo(record.get("count").or(Json.of(1)).number());
            default -> {
                if (!BOOKKEEPING.matcher(type).matches()) {
                    events.unknown(type);
                }
            }
        }
    }

    /** A subagent's task comes from the system. */
    private static boolean isTyped(Json record) {
        return Set.of("", "user").contains(record.get("origin").text("kind"))
                || record.get("origin", "name").is("subagent");
    }

    private DuplicateRecords prompts() {
        return new DuplicateRecords(state, "prompts");
    }

    /** It repeats a prompt, except in a migrated session, which has only these records. */
    private void appended(Json said) {
        String text = PlainText.ofParts(said.get("content"));
        if (said.get("role").is("assistant")) {
            message.blocks(said.get("content"), message::reply);
            said.get("toolCalls")
                    .items()
                    .forEach(call -> message.call(
                            scope + call.text("id"),
                            call.get("function").or(call).text("name"),
                            call.get("function").or(call).get("arguments")));
        } else if (said.get("role").is("tool")) {
            message.result(
                    scope + said.text("toolCallId"), text, said.get("isError").isTrue());
        } else if (said.get("role").is("user") && isTyped(said)) {
            prompts().copy(line, text, events, out -> new MessageEvents(scope + line, state, out).prompt(text));
        } else {
            events.injected(text);
        }
    }

    private void loopEvent(Json event) {
        String callId = scope + event.text("toolCallId");
        switch (event.text("type")) {
            case "content.part" -> message.block(event.get("part"), message::reply);
            case "tool.call" -> message.call(callId, event.text("name"), event.get("args"));
            case "tool.result" ->
                message.result(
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
            events.add(new Event.Abandoned(Long.parseLong(undone.getLast()), false));
        }
    }
}
