package dev.precedent.core.agent.cursor;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.agent.extract.DatabaseAdapter;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a CLI chat's database, whose blobs are JSON messages among binary ones. */
final class CliAdapter extends DatabaseAdapter {
    CliAdapter() {
        super(EditorAdapter.AGENT, "cli", "blobs", "meta");
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        return FileNames.name(file, 0).equals("store.db") ? container() : null;
    }

    @Override
    public boolean ignores(Path file) {
        return Set.of("meta.json", "prompt_history.json").contains(FileNames.name(file, 0));
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.hasColumn("blobs", "data") && sample.hasColumn("meta", "value");
    }

    @Override
    protected void extract(Database database, RecordSink sink) throws IOException {
        Json meta = database.tables().contains("meta")
                ? database.value("select coalesce(cast(unhex(value) as text), value) from meta where key = '0'")
                : Json.MISSING;
        Json header = meta.only("name", "createdAt", "lastUsedModel")
                .with(
                        "beside",
                        JsonFiles.optional(database.file().resolveSibling("meta.json"))
                                .only("title", "createdAtMs", "cwd"));
        Rows rows = new Rows(
                source(meta.get("agentId")
                        .or(Json.of(FileNames.name(database.file(), 1)))
                        .text()),
                header,
                sink);
        // A blob is named by its hash, so it never changes.
        for (Json blob : database.rows("select id from blobs where hex(substr(data, 1, 1)) = '7B' order by rowid")) {
            if (!rows.keep(Row.MESSAGE, blob.text("id"))) {
                rows.add(
                        Row.MESSAGE,
                        blob.text("id"),
                        database.value("select data from blobs where id = ?", blob.text("id")));
            }
        }
        rows.finish();
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        MessageEvents message = row.message(state, events).collapsingIn(row.session());
        switch (row.kind().equals(Row.SESSION) ? Row.SESSION : data.text("role")) {
            case Row.SESSION -> {
                events.title(
                        data.get("beside", "title").or(data.get("name")).text().replaceFirst("^New Agent$", ""),
                        Title.Origin.GENERATED);
                events.activeAt(data.get("createdAt").or(data.get("beside", "createdAtMs")));
                events.project(data.get("beside").text("cwd"));
                events.usingModel(data.get("lastUsedModel").is("default") ? "" : data.text("lastUsedModel"));
            }
            case "system" -> events.injected(PlainText.ofParts(data.get("content")));
            case "user" ->
                message.blocks(data.get("content"), text -> {
                    Markup.inside(text, "user_info")
                            .lines()
                            .filter(line -> line.startsWith("Workspace Path: "))
                            .forEach(line -> events.project(Markup.after(line, ": ")));
                    if (text.contains("<user_info>") && !text.contains("<user_query>")) {
                        events.injected(text);
                    } else {
                        TranscriptText.prompt(text, message, events);
                    }
                });
            case "assistant", "tool" -> {
                message.reply(data.text("content"));
                data.get("content").items().forEach(part -> part(part, message));
            }
            default -> events.unknown("blob/" + data.text("role"));
        }
    }

    private static void part(Json part, MessageEvents message) {
        switch (part.text("type")) {
            case "tool-call" -> message.call(part.text("toolCallId"), part.text("toolName"), part.any("args", "input"));
            case "tool-result" ->
                message.result(
                        part.text("toolCallId"),
                        PlainText.ofOutput(part.any("result", "output")),
                        part.get("isError").isTrue());
            default -> message.block(part, message::reply);
        }
    }
}
