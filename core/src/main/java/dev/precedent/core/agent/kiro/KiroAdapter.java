package dev.precedent.core.agent.kiro;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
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
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the CLI's sessions, and the file beside each that has its project, title and model. */
final class KiroAdapter implements Adapter {

    static final String AGENT = "kiro";
    /** Message logs lie under this adapter's root, so {@link #identify} passes their files on. */
    static final Adapter MESSAGE_LOGS = new MessageLogAdapter();

    @Override
    public String agent() {
        return AGENT;
    }

    /** The skipped folders hold copies of the project's files, and a cache. */
    @Override
    public boolean enters(Path folder) {
        return !folder.endsWith("snapshots") && !folder.endsWith(".index");
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
        if (!FileNames.name(file, 1).equals("cli") || !FileNames.name(file, 2).equals("sessions")) {
            return MESSAGE_LOGS.identify(file);
        }
        return name.endsWith(".jsonl")
                ? SourceName.transcript(AGENT, name, FileNames.stem(name), SourceName.Format.LINES)
                : name.endsWith(".json")
                        ? SourceName.sideFile(AGENT, name, FileNames.stem(name), SourceName.Format.SNAPSHOT)
                        : null;
    }

    @Override
    public boolean ignores(Path file) {
        return FileNames.name(file, 0).matches(".*\\.(?:history|cursor)|session\\.json")
                || FileNames.name(file, 1).equals("tasks");
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(record -> record.get("kind").is("Prompt")
                        && record.get("data", "content").isArray())
                ? sample.name(this, SourceName.Format.LINES)
                : null;
    }

    @Override
    public @Nullable String projectOf(Path file) {
        Json folder = JsonFiles.optional(file.resolveSibling(FileNames.stem(FileNames.name(file, 0)) + ".json"))
                .any("cwd");
        return folder.exists() ? folder.text() : null;
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        Json session = JsonFiles.document(file);
        sink.add(
                name,
                session.only("cwd", "title")
                        .with("model", session.get("session_state", "rts_model_state", "model_info", "model_id")));
    }

    @Override
    public String rowId(SourceName source, Json record) {
        return "session";
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        if (record.source().side()) {
            events.project(json.text("cwd"));
            events.title(json.text("title"), Title.Origin.GENERATED);
            events.usingModel(json.text("model"));
            return;
        }
        Json data = json.get("data");
        MessageEvents message = new MessageEvents(
                record.source().session() + " "
                        + data.get("message_id").or(Json.of(record.line())).text(),
                state,
                events);
        events.at(Timestamps.parse(data.get("meta", "timestamp")));
        switch (json.text("kind")) {
            case "Prompt", "AssistantMessage", "ToolResults" ->
                data.get("content")
                        .items()
                        .forEach(block -> block(
                                block,
                                json.get("kind").is("Prompt") ? message::prompt : message::reply,
                                message,
                                events));
            case "Compaction" -> message.compaction(data.text("summary"));
            case "Clear" -> events.add(new Event.Compacted());
            default -> events.unknown(json.text("kind"));
        }
    }

    private static void block(Json block, Consumer<String> onText, MessageEvents message, EventCollector events) {
        Json data = block.get("data");
        switch (block.text("kind")) {
            case "text" -> onText.accept(data.text());
            case "thinking" -> message.thinking(PlainText.ofParts(data));
            case "toolUse" -> Tools.call(message, data.text("toolUseId"), data.text("name"), data.get("input"));
            case "toolResult" ->
                message.result(
                        data.text("toolUseId"),
                        data.get("content").items().stream()
                                .map(part -> PlainText.of(part.get("data")))
                                .collect(joining("\n")),
                        data.get("status").is("error"));
            case "image" -> {}
            default -> events.unknown("block/" + block.text("kind"), block);
        }
    }
}
