package dev.precedent.core.agent.codex;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.LoggedPrompt;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.TextFile;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import dev.precedent.core.text.json.SkippedFields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Identifies Codex's files and dispatches their records by type. */
final class CodexAdapter implements Adapter {
    private static final String AGENT = "codex";
    static final String TITLES = "session_index.jsonl";
    static final String HISTORY = "history.jsonl";
    static final String ATTACHMENTS = "attachments";
    private static final String HEADER_SEEN = "described";
    private static final String OWN_FROM = "own from";

    private static final SkippedFields SKIPPED = SkippedFields.of(
            "payload.encrypted_content",
            "payload.replacement_history",
            "payload.state",
            "payload.rate_limits",
            "payload.last_agent_message",
            "payload.collaboration_mode",
            "payload.content.image_url",
            "payload.output.image_url",
            "payload.item.aggregated_output",
            "payload.item.result",
            "payload.result.Ok.content",
            "payload.result.Ok.structuredContent");

    @Override
    public String agent() {
        return AGENT;
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
        if (name.equals(TITLES)) {
            return SourceName.sideFile(AGENT, TITLES, "", SourceName.Format.SNAPSHOT);
        }
        if (FileNames.name(file, 0).equals(HISTORY)) {
            return SourceName.promptLog(AGENT, "");
        }
        if (FileNames.name(file, 2).equals(ATTACHMENTS)) {
            String id = FileNames.name(file, 1);
            boolean text = name.matches("(?i).*\\.(txt|md|log)");
            return text && !FileNames.uuidIn(id).isEmpty()
                    ? SourceName.sideFile(
                            AGENT,
                            ATTACHMENTS + "/" + id + "/" + name,
                            SourceName.attachment(id),
                            SourceName.Format.TEXT)
                    : null;
        }
        boolean document = name.endsWith(".json") && name.startsWith("rollout-");
        if (!document && !name.endsWith(".jsonl")) {
            return null;
        }
        String thread = FileNames.uuidIn(name);
        return SourceName.transcript(
                AGENT,
                name,
                thread.isEmpty() ? FileNames.stem(name) : thread,
                document ? SourceName.Format.SNAPSHOT : SourceName.Format.LINES);
    }

    @Override
    public boolean ignores(Path file) {
        return (FileNames.name(file, 2).equals(ATTACHMENTS)
                        && FileNames.name(file, 0).matches("(?i).*\\.(png|jpe?g|gif|webp|heic|pdf)"))
                || FileNames.name(file, 1).equals(ATTACHMENTS);
    }

    @Override
    public TextFile textFile(SourceName name) {
        return TextFile.PASTE;
    }

    @Override
    public List<LoggedPrompt> loggedPrompts(Path file, long offset) throws IOException {
        return LoggedPrompt.readLines(
                file,
                offset,
                line -> new LoggedPrompt(
                        line.text("session_id"), "", Timestamps.parse(line.get("ts")), line.text("text")));
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(CodexAdapter::isOwnRecord)
                ? sample.name(this, SourceName.Format.LINES)
                : isDocument(sample.start()) ? sample.name(this, SourceName.Format.SNAPSHOT) : null;
    }

    private static boolean isOwnRecord(Json record) {
        boolean enveloped =
                record.get("type").is("session_meta") || record.get("type").is("response_item");
        return (enveloped && record.get("payload").isObject())
                || record.get("record_type").is("state");
    }

    private static boolean isDocument(String start) {
        Json document = JsonReader.parse(start).orElse(Json.MISSING);
        return document.get("session").isObject() && document.get("items").isArray();
    }

    @Override
    public SkippedFields skippedFields() {
        return SKIPPED;
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        if (name.side()) {
            extractTitles(file, sink);
            return;
        }
        Json document = JsonFiles.document(file);
        if (!document.get("items").isArray()) {
            throw new RecordSink.MalformedException();
        }
        if (document.get("session").isObject()) {
            sink.add(name, document.get("session"));
        }
        for (Json item : document.get("items").items()) {
            sink.add(name, item);
        }
    }

    /** Each thread's titles are a separate source, so that no archive file holds two sessions. */
    private static void extractTitles(Path file, RecordSink sink) throws IOException {
        List<String> lines = List.of(JsonFiles.text(file).split("\n", -1));
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            Optional<Json> record = JsonReader.parse(line);
            boolean halfWritten = record.isEmpty() && i == lines.size() - 1;
            if (!line.isEmpty() && !halfWritten) {
                String thread = record.orElse(Json.MISSING).text("id");
                sink.add(SourceName.sideFile(AGENT, TITLES + "#" + thread, thread, SourceName.Format.SNAPSHOT), line);
            }
        }
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        if (record.source().side()) {
            EventMessages.name(json.text("thread_name"), events);
            return;
        }
        TokenCounts.noteServiceTier(json.get("payload"), state);
        if (json.get("ordinal").isNumber()) {
            // A subagent's file starts with a copy of its parent's history.
            if (json.number("ordinal") < state.number(OWN_FROM)) {
                return;
            }
            events.atSequence(json.number("ordinal"));
        }
        events.at(Timestamps.parse(json.get("timestamp")));
        Turn turn = new Turn(record, state);
        Json payload = json.get("payload");
        if (!payload.isObject()) {
            withoutEnvelope(json, turn, events);
            return;
        }
        switch (json.text("type")) {
            case "session_meta" -> header(payload, turn, events);
            case "response_item" -> Items.read(payload, json.get("metadata"), turn, events);
            case "event_msg" -> EventMessages.read(payload, turn, events);
            case "compacted" -> Items.compacted(payload.text("message"), turn, events);
            case "token_usage_record" -> TokenCounts.response(payload, turn, events);
            case "turn_context" -> {
                turn.setFolder(payload.text("cwd"));
                events.project(payload.text("cwd"));
                events.usingModel(payload.text("model"));
            }
            case "inter_agent_communication" ->
                Items.agentMessageCopy(PlainText.ofParts(payload.get("content")), turn, events);
            case "realtime_item" -> Items.voice(payload, turn, events);
            case "dynamic_tools_updated" -> events.injected(PlainText.ofStrings(payload));
            case "world_state",
                    "inter_agent_communication_metadata",
                    "security_risk_score",
                    "configuration_update" -> {}
            default -> events.unknown(json.text("type"));
        }
    }

    /** Reads the 2025 layouts: a bare header, then bare items mixed with state records. */
    private static void withoutEnvelope(Json json, Turn turn, EventCollector events) {
        if (json.get("type").exists()) {
            Items.read(json, Json.MISSING, turn, events);
        } else if (json.get("id").exists()) {
            header(json, turn, events);
        } else if (!json.get("record_type").is("state")) {
            events.unknown("");
        }
    }

    private static void header(Json meta, Turn turn, EventCollector events) {
        AdapterState state = turn.state();
        // A legacy fork repeats its parent's header, and its copied records must get the parent's ids.
        turn.begin(meta.text("id"));
        if (!state.get(HEADER_SEEN).isEmpty()) {
            return;
        }
        state.set(HEADER_SEEN, "yes");
        state.set(OWN_FROM, meta.number("subagent_history_start_ordinal"));
        turn.setFolder(meta.text("cwd"));
        events.session(meta.text("id"));
        events.project(meta.text("cwd"));
        events.onBranch(meta.get("git").text("branch"));
        events.remote(meta.get("git").text("repository_url"));
        Json source = meta.get("source");
        Json spawner = source.get("subagent").get("thread_spawn").get("parent_thread_id");
        events.parent(meta.get("parent_thread_id")
                .or(spawner)
                .or(meta.get("forked_from_id"))
                .text());
        if (source.get("subagent").exists()) {
            turn.bySubagent();
            events.kind(SessionKind.SUBAGENT);
        } else {
            events.kind(kindOf(meta));
        }
        Json cut = meta.get("history_base").get("end_ordinal_exclusive");
        if (cut.isNumber()) {
            events.add(new Event.Resumes(cut.number()));
        }
        events.injected(PlainText.ofParts(meta.get("base_instructions").or(meta.get("instructions"))));
    }

    private static SessionKind kindOf(Json meta) {
        String thread = meta.text("thread_source");
        if (thread.equals("subagent")) {
            return SessionKind.SUBAGENT;
        }
        boolean byProgram = meta.get("source").is("exec")
                || meta.get("source").is("mcp")
                || !(thread.isEmpty() || thread.equals("user"))
                || meta.text("originator").matches("codex_exec|codex_sdk.*|Claude Code");
        return byProgram ? SessionKind.SCRIPTED : SessionKind.INTERACTIVE;
    }
}
