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

/** Identifies the files of both programs, and dispatches their records by shape. */
final class KimiAdapter implements Adapter {
    private static final String WIRE = "wire.jsonl";
    private static final String STATE = "state.json";

    @Override
    public String agent() {
        return "kimi";
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        if (file.endsWith(STATE)) {
            boolean besideSession =
                    Files.exists(file.resolveSibling(WIRE)) || Files.exists(file.resolveSibling("agents/main"));
            return besideSession
                    ? SourceName.sideFile(
                            agent(),
                            FileNames.name(file, 1) + "/" + STATE,
                            FileNames.name(file, 1),
                            SourceName.Format.SNAPSHOT)
                    : null;
        }
        if (!FileNames.uncompressed(file).equals(WIRE)) {
            return null;
        }
        String session = FileNames.name(sessionFolder(file), 0);
        String folder = FileNames.name(file, 1);
        SourceName name = SourceName.transcript(agent(), session + "/" + folder, session, SourceName.Format.LINES);
        return folder.equals(session) || folder.equals("main") ? name : name.ofSubagent(folder);
    }

    private static Path sessionFolder(Path wire) {
        return wire.resolveSibling(FileNames.name(wire, 2).matches("(?:sub)?agents") ? "../.." : ".")
                .normalize();
    }

    /** The context repeats the log, so it is history only where there is no log. */
    @Override
    public boolean ignores(Path file) {
        return !FileNames.name(file, 0).endsWith(".jsonl") || Files.exists(file.resolveSibling(WIRE));
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(record -> record.get("message", "type").is("TurnBegin")
                        || record.get("type").is("turn.prompt")
                        || (record.get("type").is("metadata")
                                && record.get("protocol_version").exists()))
                ? sample.name(this, SourceName.Format.LINES)
                : null;
    }

    /** Kimi CLI names a project's folder by the MD5 of its path. */
    @Override
    public @Nullable String projectOf(Path file) {
        Path session = sessionFolder(file);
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
        sink.add(name, JsonFiles.document(file).only("title", "custom_title", "isCustomTitle"));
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
            return;
        }
        events.at(Timestamps.parse(json.any("timestamp", "time")));
        String scope = record.source().name() + " ";
        MessageEvents message = new MessageEvents(scope + record.line(), state, events);
        message.subagentOf(
                record.source().subagent().isEmpty() ? "" : record.source().session());
        if (json.get("message", "payload").exists()
                || (json.get("message").isObject() && !json.get("type").exists())) {
            new CliRecords(scope, record.line(), message, state, events).read(json.get("message"));
        } else {
            new CodeRecords(scope, record.line(), message, state, events).read(json);
        }
    }
}
