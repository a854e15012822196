package dev.precedent.core.agent.kiro;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the session folders that the editor writes since version 1.0, and the CLI since version 3. */
final class MessageLogAdapter implements Adapter {
    private static final String PREFIX = "messages:";
    private static final String MESSAGES = "messages.jsonl";
    private static final String SESSION = "session.json";
    private static final String SUBAGENTS = "sub-executions";
    private static final String PROMPT_LINES = "prompt lines";
    private static final Set<String> BOOKKEEPING = Set.of(
            "turn_start",
            "turn_end",
            "usage_summary",
            "session_metadata",
            "session_event",
            "steering_inclusion",
            "pending_interaction",
            "interaction_resolved",
            "ContextualHookInvoked");

    @Override
    public String agent() {
        return KiroAdapter.AGENT;
    }

    @Override
    public boolean owns(SourceName source) {
        return source.name().startsWith(PREFIX);
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
        String folder = FileNames.name(file, 1);
        String above = FileNames.name(file, 2);
        if (name.equals(MESSAGES)) {
            return SourceName.transcript(agent(), PREFIX + folder, folder, SourceName.Format.LINES);
        }
        if (folder.equals(SUBAGENTS) && name.endsWith(".jsonl")) {
            return SourceName.transcript(agent(), PREFIX + above + "/" + name, above, SourceName.Format.LINES)
                    .ofSubagent(FileNames.stem(name));
        }
        if (folder.equals("tool-outputs") && above.startsWith("sess_") && name.endsWith(".txt")) {
            return SourceName.sideFile(agent(), PREFIX + above + "/" + name, above, SourceName.Format.TEXT);
        }
        return name.equals(SESSION)
                        && (folder.startsWith("sess_") || file.toString().contains(".kiro"))
                        && Files.exists(file.resolveSibling(MESSAGES))
                ? SourceName.sideFile(agent(), PREFIX + folder + "/" + name, folder, SourceName.Format.SNAPSHOT)
                : null;
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(record -> record.get("id").isString()
                        && (record.get("payload", "operationType").exists()
                                || record.get("payload", "executionId").exists()
                                || (record.get("payload", "type").is("user")
                                        && record.get("payload", "content").exists())))
                ? sample.name(this, SourceName.Format.LINES)
                : null;
    }

    @Override
    public @Nullable String projectOf(Path file) {
        Path session = file.resolveSibling(FileNames.name(file, 1).equals(SUBAGENTS) ? "../" + SESSION : SESSION);
        return JsonFiles.optional(session).get("workspacePaths").items().stream()
                .map(Json::text)
                .findFirst()
                .orElse(null);
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        sink.add(name, JsonFiles.document(file).only("title", "modelId", "parentSessionId", "workspacePaths"));
    }

    @Override
    public String rowId(SourceName source, Json record) {
        return SESSION;
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        if (record.source().side()) {
            events.title(json.text("title").replaceFirst("^New Session$", ""), Title.Origin.GENERATED);
            events.usingModel(json.text("modelId"));
            events.parent(json.text("parentSessionId"));
            json.get("workspacePaths").items().forEach(folder -> events.project(folder.text()));
            return;
        }
        Json payload = json.get("payload");
        String text = PlainText.ofOutput(payload.get("content"));
        MessageEvents message = new MessageEvents(json.text("id") + " " + json.text("timestamp"), state, events);
        message.subagentOf(
                record.source().subagent().isEmpty() ? "" : record.source().session());
        events.at(Timestamps.parse(json.get("timestamp")));
        switch (payload.text("type")) {
            case "user" -> {
                state.put(PROMPT_LINES, json.text("id"), Long.toString(record.line()));
                EditorText.prompt(PlainText.ofParts(payload.get("content")), message, events);
            }
            case "assistant" -> reply(payload.text("operationType"), text, message);
            case "tool_call" ->
                Tools.call(message, payload.text("toolCallId"), payload.text("toolName"), payload.get("args"));
            case "tool_result" ->
                message.result(
                        payload.text("toolCallId"), text, payload.get("success").isFalse());
            case "sub_agent_start" ->
                message.call(payload.text("subSessionId"), "subagent", payload.only("prompt", "subAgentName"));
            case "sub_agent_complete" ->
                message.result(
                        payload.text("subSessionId"),
                        payload.any("response", "errorMessage").text(),
                        payload.get("status").is("error"));
            case "session_start", "agent_note" -> events.injected(text);
            case "tombstone" -> {
                if (payload.get("kind").is("checkpoint_revert")) {
                    events.rewoundTo(state.get(PROMPT_LINES, payload.text("effectiveFromMessageId")));
                }
            }
            default -> {
                if (!BOOKKEEPING.contains(payload.text("type"))) {
                    events.unknown(payload.text("type"));
                }
            }
        }
    }

    private static void reply(String operation, String text, MessageEvents message) {
        switch (operation) {
            case "Summary" -> message.compaction(text);
            // Hidden reasoning is logged as three dots.
            case "Reasoning" -> message.thinking(text.equals("...") ? "" : text);
            default -> message.reply(text);
        }
    }
}
