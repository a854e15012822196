package dev.precedent.core.agent.botbandit;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Identifies BotBandit's sessions and reads their events. */
final class BotBanditAdapter implements Adapter {
    private static final String AGENT = "botbandit";
    private static final String SUBAGENT = "subagent";

    /** The tokens of the current loop's turns. The loop's own usage is their sum. */
    private static final String TURN_TOKENS = "turn tokens";

    /** A fixed id for a refusal's reason, which is in both the approval response and the result. */
    private static final String REASON = "reason";

    private static final ToolUse DELEGATION = ToolUse.of("sub_agent", ToolKind.AGENT);
    private static final Set<String> BOOKKEEPING = Set.of("loop_start", "cancel", "send", "skill", "tool_display");

    @Override
    public String agent() {
        return AGENT;
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
        return name.endsWith(".jsonl")
                ? SourceName.transcript(AGENT, name, FileNames.stem(name), SourceName.Format.LINES)
                : null;
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(BotBanditAdapter::isOwnRecord) ? sample.name(this, SourceName.Format.LINES) : null;
    }

    private static boolean isOwnRecord(Json record) {
        return record.get("type").is("session_init")
                && record.get("schemaVersion").exists();
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        String type = json.text("type");
        String id = json.get("event_id").exists()
                ? json.text("event_id")
                : record.source().name() + record.line();
        String child = json.text("subAgentId");
        events.at(Timestamps.parse(json.get("timestamp")));
        switch (type) {
            case "session_init" -> header(json, state, events);
            case "config", "turn_start" -> events.usingModel(json.get("config").text("model"));
            case "context" -> {
                events.movedTo(json.get("cwd").or(json.get("git").get("root")).text());
                events.onBranch(json.get("git").text("branch"));
            }
            case "stream" -> new StreamedReply(state, events).add(id, json.text("text"));
            case "message" -> {
                if (json.get("message").get("role").is("assistant")) {
                    new StreamedReply(state, events).replace();
                } else if (json.get("message").get("role").is("user")) {
                    new StreamedReply(state, events).keep();
                }
                message(id, json.get("message"), state.get(SUBAGENT), events);
            }
            case "compaction" -> events.compaction(id, json.text("summary"));
            case "memory" -> {
                events.title(json.text("title"), Title.Origin.GENERATED);
                events.summary(
                        "memory",
                        id,
                        PlainText.ofStrings(Json.array(Stream.of("title", "goal", "summary", "nextSteps", "tags")
                                .map(json::get)
                                .toList())));
            }
            case "sub_agent_started", "sub_agent_continued" ->
                events.add(new Event.ToolCall(DELEGATION, task(new Event.Text(child, json.text("task")), child)));
            case "sub_agent_finished" ->
                events.add(new Event.ToolResult(
                        new Event.Text(child, json.text("result")).asReport(child),
                        json.get("status").exists()
                                ? Outcome.of(json.get("status").is("ok"))
                                : null));
            case "turn_end" -> {
                state.set(
                        TURN_TOKENS,
                        state.number(TURN_TOKENS) + tokens(json.get("usage")).total());
                events.usage(id, tokens(json.get("usage")));
            }
            case "loop_end" -> {
                if (state.number(TURN_TOKENS) == 0) {
                    events.otherUsage(id, "", tokens(json.get("usage")), Json.MISSING);
                }
                state.set(TURN_TOKENS, 0);
            }
            case "notice" -> events.injected(json.text("text"));
            default -> {
                if (!BOOKKEEPING.contains(type) && !type.startsWith("approval_")) {
                    events.unknown(type);
                }
            }
        }
    }

    private static void header(Json header, AdapterState state, EventCollector events) {
        events.session(header.text("id"));
        if (header.get("parentId").isString()) {
            state.set(SUBAGENT, header.text("id"));
            events.parent(header.text("parentId"));
            events.kind(SessionKind.SUBAGENT);
        }
    }

    /** @param subagent this session's id if it is a subagent, else empty */
    private static void message(String id, Json message, String subagent, EventCollector events) {
        Json content = message.get("content");
        linkCodexThread(message, events);
        say(id, message.text("role"), content.text(), subagent, events);
        for (Json part : content.items()) {
            linkCodexThread(part, events);
            switch (part.text("type")) {
                case "text" -> say(id, message.text("role"), part.text("text"), subagent, events);
                case "reasoning" -> events.say(Role.THINKING, id, part.text("text"));
                case "tool-call" -> {
                    Json input = part.get("input").or(part.get("args"));
                    events.add(new Event.ToolCall(
                            ToolDescriptions.of(part.text("toolName"), input),
                            callText(part, id, PlainText.ofArguments(input))));
                }
                case "tool-result" -> {
                    Json output = part.get("output").or(part.get("result"));
                    boolean failed = output.text("type").startsWith("error")
                            || output.get("type").is("execution-denied");
                    String text = PlainText.of(
                            output.get("value").or(output.get("reason")).or(output));
                    if (output.get("type").is("execution-denied")
                            && output.get("reason").isString()) {
                        events.refused(part.text("toolCallId"), "");
                        events.say(Role.USER, REASON, text);
                    } else {
                        events.add(new Event.ToolResult(callText(part, id, text), Outcome.of(!failed)));
                    }
                }
                case "tool-approval-response" -> events.say(Role.USER, REASON, part.text("reason"));
                case "image", "file", "tool-approval-request" -> {}
                default -> events.unknown("message/" + part.text("type"), part);
            }
        }
    }

    /** Call ids such as {@code tc-1} recur in every session, so copies are matched by event id. */
    private static Event.Text callText(Json part, String eventId, String text) {
        return new Event.Text(part.text("toolCallId"), text).copyOf(eventId, text);
    }

    private static void say(String id, String role, String words, String subagent, EventCollector events) {
        Event.Text text = new Event.Text(id, words);
        switch (role) {
            case "user" -> {
                Event.Text typed = new Event.Text(id, MachineText.strip(words, List.of(), events));
                events.prompt(subagent.isEmpty() ? typed : task(typed, subagent), !subagent.isEmpty());
            }
            case "assistant" -> events.say(Role.ASSISTANT, subagent.isEmpty() ? text : text.asReport(subagent));
            case "tool" -> events.say(Role.TOOL_RESULT, text);
            case "system" -> events.injected(words);
            default -> events.unknown("message/" + role);
        }
    }

    private static Event.Text task(Event.Text text, String subagent) {
        return text.copyOf("task for " + subagent, text.text());
    }

    private static void linkCodexThread(Json holder, EventCollector events) {
        for (Json options : List.of(holder.get("providerMetadata"), holder.get("providerOptions"))) {
            for (Json provider : options.fields().values()) {
                if (provider.get("threadId").isString()) {
                    events.add(new Event.Wraps("codex", provider.text("threadId")));
                }
            }
        }
    }

    private static Tokens tokens(Json usage) {
        Json input = usage.get("inputTokenDetails");
        long read =
                input.get("cacheReadTokens").or(usage.get("cachedInputTokens")).number();
        long written = input.number("cacheWriteTokens");
        long reasoning = usage.get("outputTokenDetails")
                .get("reasoningTokens")
                .or(usage.get("reasoningTokens"))
                .number();
        return new Tokens(
                usage.number("inputTokens") - read - written, usage.number("outputTokens"), read, written, reasoning);
    }
}
