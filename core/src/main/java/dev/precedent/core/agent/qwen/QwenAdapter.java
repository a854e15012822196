package dev.precedent.core.agent.qwen;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads Qwen Code's chats, whose messages have the parts of Gemini's API. */
final class QwenAdapter implements Adapter {
    static final String AGENT = "qwen";

    /** The line of each prompt, by the id of the record before it, to which a rewind returns. */
    private static final String PROMPT_LINES = "prompt lines";

    /** A file beside a chat that only tracks its prompts. */
    private static final String LEDGER = ".ledger.jsonl";

    private static final Set<String> TYPED = Set.of("", "mid_turn_user_message");

    @Override
    public String agent() {
        return AGENT;
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
        if (!name.endsWith(".jsonl") || name.endsWith(LEDGER)) {
            return null;
        }
        if (FileNames.name(file, 2).equals("subagents")) {
            String session = FileNames.name(file, 1);
            return SourceName.transcript(AGENT, session + "/" + name, session, SourceName.Format.LINES)
                    .ofSubagent(FileNames.stem(name));
        }
        return FileNames.name(file, 1).equals("chats")
                        || FileNames.name(file, 2).equals("chats")
                ? SourceName.transcript(AGENT, name, FileNames.stem(name), SourceName.Format.LINES)
                : null;
    }

    @Override
    public boolean ignores(Path file) {
        return !FileNames.name(file, 0).endsWith(".jsonl")
                || FileNames.name(file, 0).endsWith(LEDGER);
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(record -> record.get("sessionId").isString()
                        && record.get("message", "parts").isArray())
                ? sample.name(this, SourceName.Format.LINES)
                : null;
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        String id = json.get("uuid")
                        .or(Json.of(record.source().name() + record.line()))
                        .text() + " " + json.text("timestamp");
        MessageEvents message = new MessageEvents(id, state, events);
        events.at(Timestamps.parse(json.get("timestamp")));
        events.session(json.text("sessionId"));
        events.project(json.text("cwd"));
        events.onBranch(json.text("gitBranch"));
        events.parent(json.get("forkedFrom").text("sessionId"));
        if (!record.source().subagent().isEmpty()) {
            message.subagentOf(record.source().session());
        } else if (json.get("isSidechain").isTrue()) {
            events.bySubagent();
        }
        switch (json.text("type")) {
            case "user" -> {
                state.put(PROMPT_LINES, json.text("parentUuid"), Long.toString(record.line()));
                prompt(json, message, events);
            }
            case "assistant" -> {
                parts(json, message);
                usage(id, json, events);
            }
            case "tool_result" -> parts(json, message);
            case "system" -> system(json, message, state, events);
            default -> events.unknown(json.text("type"));
        }
    }

    /** The parts after the typed words hold the files that they mention. */
    private static void prompt(Json json, MessageEvents message, EventCollector events) {
        String text = PlainText.ofParts(json.get("message", "parts"));
        String shown = json.get("systemPayload").text("displayText");
        if (!TYPED.contains(json.text("subtype")) && !json.get("provenance").is("real_user")) {
            events.injected(text);
            return;
        }
        int attached = text.indexOf("--- Content from referenced files");
        String typed = !shown.isEmpty() ? shown : attached < 0 ? text : text.substring(0, attached);
        message.prompt(typed, "qwen:user-prompt-submit-context");
        events.injected(text.replace(typed, ""));
    }

    private static void parts(Json json, MessageEvents message) {
        for (Json part : json.get("message", "parts").items()) {
            Json call = part.get("functionCall");
            Json response = part.get("functionResponse", "response");
            if (call.exists()) {
                // Tools that are loaded on demand are all called through one.
                Json inner = call.get("name").is("tool_call") ? call.get("args") : Json.MISSING;
                message.call(
                        call.text("id"),
                        inner.get("name").or(call.get("name")).text(),
                        inner.get("arguments").or(call.get("args")));
            } else if (response.exists()) {
                String status = json.get("toolCallResult").text("status");
                message.result(
                        part.get("functionResponse").text("id"),
                        PlainText.of(response.any("output", "error").or(response)),
                        response.get("error").exists() || status.equals("error") || status.equals("cancelled"));
            } else if (part.get("thought").isTrue()) {
                message.thinking(part.text("text"));
            } else if (json.get("type").is("assistant")) {
                message.reply(part.text("text"));
            }
        }
    }

    /** Thoughts are part of the output with some providers and beside it with others, which the total shows. */
    private static void usage(String id, Json json, EventCollector events) {
        Json usage = json.get("usageMetadata");
        long input = usage.number("promptTokenCount");
        long cached = usage.number("cachedContentTokenCount");
        long thoughts = usage.number("thoughtsTokenCount");
        long output = usage.number("candidatesTokenCount");
        events.usingModel(json.text("model"));
        events.contextLimit(json.number("contextWindowSize"));
        events.usage(
                id,
                new Tokens(
                        Math.max(0, input - cached),
                        usage.number("totalTokenCount") == input + output ? output : output + thoughts,
                        cached,
                        0,
                        thoughts));
    }

    /** Some forty other subtypes hold state, or repeat the conversation as telemetry. */
    private static void system(Json json, MessageEvents message, AdapterState state, EventCollector events) {
        Json payload = json.get("systemPayload");
        switch (json.text("subtype")) {
            case "custom_title" ->
                events.title(
                        payload.text("customTitle"),
                        payload.get("titleSource").is("auto") ? Title.Origin.GENERATED : Title.Origin.CHOSEN);
            case "parent_session" -> events.parent(payload.text("parentSessionId"));
            case "chat_compression" ->
                payload.get("compressedHistory").items().stream()
                        .limit(1)
                        .forEach(summary -> message.compaction(PlainText.ofParts(summary.get("parts"))));
            case "rewind" -> events.rewoundTo(state.get(PROMPT_LINES, json.text("parentUuid")));
            default -> {}
        }
    }
}
