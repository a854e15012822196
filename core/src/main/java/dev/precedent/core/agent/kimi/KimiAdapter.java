package dev.precedent.core.agent.kimi;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Digests;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.MessageEvents;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Identifies the files of Kimi CLI and Kimi Code, and dispatches their records by shape. */
final class KimiAdapter implements Adapter {
    private static final String WIRE = "wire.jsonl";
    private static final String CONTEXT = "context.jsonl";
    private static final String STATE = "state.json";

    @Override
    public String agent() {
        return "kimi";
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
        String session = FileNames.name(sessionFolder(file), 0);
        String folder = FileNames.name(file, 1);
        if (name.equals(STATE)) {
            return Stream.of(WIRE, CONTEXT, "agents/main")
                            .map(file::resolveSibling)
                            .anyMatch(Files::exists)
                    ? SourceName.sideFile(agent(), folder + "/" + STATE, folder, SourceName.Format.SNAPSHOT)
                    : null;
        }
        String subagent = folder.equals(session) || folder.equals("main") ? "" : folder;
        if (name.equals(WIRE)) {
            return SourceName.transcript(agent(), session + "/" + folder, session, SourceName.Format.LINES)
                    .ofSubagent(subagent);
        }
        if (isLooseContext(file)) {
            return context(FileNames.stem(name), "", CONTEXT);
        }
        return name.matches("context(?:_\\w+)?\\.jsonl") && !hasLog(file)
                ? context(session, name.startsWith("context_sub") ? FileNames.stem(name) : subagent, name)
                : null;
    }

    /** Compaction renames the context to {@code context_1.jsonl} and so on, which must sort before it. */
    private SourceName context(String session, String subagent, String file) {
        String name = String.join("/", session, subagent, file.equals(CONTEXT) ? "context_latest" : file);
        return SourceName.transcript(agent(), SourceName.ABRIDGED + name, session, SourceName.Format.LINES)
                .ofSubagent(subagent);
    }

    /** The first versions kept a session as one file in the project's folder. */
    private static boolean isLooseContext(Path file) {
        return FileNames.uncompressed(file).endsWith(".jsonl")
                && FileNames.name(file, 1).matches("\\p{XDigit}{32}");
    }

    /** The context repeats the log, so it is read only where there is no log. */
    private static boolean hasLog(Path context) {
        return context.resolveSibling(WIRE).toFile().length() > 0;
    }

    private static Path sessionFolder(Path wire) {
        return wire.resolveSibling(FileNames.name(wire, 2).matches("(?:sub)?agents") ? "../.." : ".")
                .normalize();
    }

    @Override
    public boolean ignores(Path file) {
        return !FileNames.name(file, 0).endsWith(".jsonl") || hasLog(file);
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(record -> record.get("message", "type").is("TurnBegin")
                        || record.get("type").is("turn.prompt")
                        || (record.get("role").is("_checkpoint") && !hasLog(sample.file()))
                        || (record.get("type").is("metadata")
                                && record.get("protocol_version").exists()))
                ? sample.name(this, SourceName.Format.LINES)
                : null;
    }

    /** Kimi CLI names a project's folder by the MD5 of its path. */
    @Override
    public @Nullable String projectOf(Path file) {
        Path session = isLooseContext(file) ? file : sessionFolder(file);
        Stream<Json> hashed =
                JsonFiles.optional(session.resolve("../../../kimi.json").normalize()).get("work_dirs").items().stream()
                        .map(folder -> folder.get("path"))
                        .filter(path -> FileNames.name(session, 1).endsWith(Digests.hex("MD5", path.text())));
        return Stream.concat(
                        Stream.of(JsonFiles.optional(session.resolve(STATE)).any("workDir", "cwd")), hashed)
                .filter(Json::exists)
                .map(Json::text)
                .findFirst()
                .orElse(null);
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        Json session = JsonFiles.document(file);
        sink.add(
                name,
                session.only("title", "custom_title", "isCustomTitle")
                        .with("parent", session.get("forkedFrom").or(session.get("custom", "kimi_cli_session_id"))));
    }

    @Override
    public String rowId(SourceName source, Json record) {
        return STATE;
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        if (record.source().side()) {
            events.title(
                    json.any("custom_title", "title").text().replaceFirst("^New Session$", ""),
                    json.get("isCustomTitle").isTrue() ? Title.Origin.CHOSEN : Title.Origin.GENERATED);
            events.parent(json.text("parent"));
            return;
        }
        Json time = json.any("timestamp", "time");
        events.at(Timestamps.parse(time));
        // A fork copies records with their times.
        String id = record.source().subagent() + " "
                + (time.exists() ? time.text() : record.source().session() + " " + record.line());
        MessageEvents message = new MessageEvents(id, state, events);
        Calls calls = new Calls(id, message, state);
        message.subagentOf(
                record.source().subagent().isEmpty() ? "" : record.source().session());
        if (json.get("role").exists()) {
            new ContextMessages(message, calls, events).read(json);
        } else if (json.get("message", "type").exists()) {
            new CliRecords("", message, calls, state, events).read(json.get("message"));
        } else {
            new CodeRecords(record.line(), message, calls, state, events).read(json);
        }
    }
}
