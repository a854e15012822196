package dev.precedent.core.agent.droid;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads Droid's sessions, and the settings file beside each that has its token totals. */
final class DroidAdapter implements Adapter {
    private static final String SETTINGS = ".settings.json";
    private static final Set<String> BOOKKEEPING = Set.of("todo_state", "agent_turn_outcome", "session_end");

    /** Droid adds a mentioned file to the prompt, and writes an interruption as the user's words. */
    private static final Pattern NOT_TYPED =
            Pattern.compile("Contents of .+ \\(lines \\d+.*\\):\\R|Request (?:cancelled|interrupted) by user\\.?\\z");

    @Override
    public String agent() {
        return "droid";
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
        if (name.endsWith(SETTINGS) && !FileNames.uuidIn(name).isEmpty()) {
            return SourceName.sideFile(agent(), name, FileNames.stem(name), SourceName.Format.SNAPSHOT);
        }
        return name.endsWith(".jsonl")
                ? SourceName.transcript(agent(), name, FileNames.stem(name), SourceName.Format.LINES)
                : null;
    }

    @Override
    public boolean ignores(Path file) {
        return FileNames.name(file, 0).contains(SETTINGS);
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(record -> record.get("type").is("session_start")
                        && record.get("id").isString())
                ? sample.name(this, SourceName.Format.LINES)
                : null;
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        sink.add(name, JsonFiles.document(file).only("model", "tokenUsage", "tags"));
    }

    @Override
    public String rowId(SourceName source, Json record) {
        return "settings";
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        if (record.source().side()) {
            settings(record.source().session(), json, events);
            return;
        }
        MessageEvents message = new MessageEvents(
                json.text("id") + " "
                        + json.get("timestamp")
                                .or(Json.of(record.source().name()))
                                .text(),
                state,
                events);
        events.at(Timestamps.parse(json.get("timestamp")));
        switch (json.text("type")) {
            case "session_start" -> {
                events.session(json.text("id"));
                events.project(json.text("cwd"));
                events.title(
                        json.any("sessionTitle", "title").text().replaceFirst("^New Session$", ""),
                        json.get("isSessionTitleManuallySet").isTrue() ? Title.Origin.CHOSEN : Title.Origin.GENERATED);
                message.subagentOf(json.text("callingSessionId"));
                events.parent(json.text("parent"));
            }
            case "message" -> message(json.get("message"), message, events);
            // After a change of provider, the "summary" is the whole conversation again.
            case "compaction_state" ->
                message.compaction(
                        json.get("summaryKind").is("provider_switch_serialization") ? "" : json.text("summaryText"));
            default -> {
                if (!BOOKKEEPING.contains(json.text("type"))) {
                    events.unknown(json.text("type"));
                }
            }
        }
    }

    private static void message(Json json, MessageEvents message, EventCollector events) {
        events.usingModel(json.text("modelId"));
        Consumer<String> onText = text -> {
            if (json.get("role").is("assistant")) {
                message.reply(text);
            } else if (isNotice(json) || NOT_TYPED.matcher(text).lookingAt()) {
                events.injected(text);
            } else {
                message.prompt(text, "system-notification");
            }
        };
        onText.accept(json.text("content"));
        for (Json block : json.get("content").items()) {
            if (block.get("type").is("tool_use")) {
                message.call(block.text("id"), tool(block.text("name"), block.get("input")), block.get("input"));
            } else {
                message.block(block, onText);
            }
        }
    }

    private static boolean isNotice(Json message) {
        return message.get("visibility").is("llm_only")
                || message.get("visibility").is("user_only")
                || message.get("isUserVisible").isFalse()
                || message.get("hookEventName").exists();
    }

    /** An MCP tool has its server's name and underscores before its own. */
    private static ToolUse tool(String name, Json input) {
        return name.equals("Execute")
                ? ToolDescriptions.ofKind(name, input, ToolKind.SHELL)
                : ToolDescriptions.of(name, input, name.contains("__") ? ToolKind.MCP : null);
    }

    private static void settings(String session, Json settings, EventCollector events) {
        Json usage = settings.get("tokenUsage");
        events.usingModel(settings.text("model"));
        events.otherUsage(
                session,
                settings.text("model"),
                new Tokens(
                        usage.number("inputTokens"),
                        usage.number("outputTokens"),
                        usage.number("cacheReadTokens"),
                        usage.number("cacheCreationTokens"),
                        usage.number("thinkingTokens")),
                Json.MISSING);
        List<Json> tags = settings.get("tags").items();
        tags.forEach(tag -> events.subagentOf(tag.get("metadata").text("callingSessionId")));
        if (tags.stream().anyMatch(tag -> tag.get("name").is("exec"))) {
            events.kind(SessionKind.SCRIPTED);
        }
    }
}
