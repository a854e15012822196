package dev.precedent.core.agent.cursor;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.agent.extract.DatabaseAdapter;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a CLI chat's database, whose blobs are JSON messages among binary ones. */
final class CliAdapter extends DatabaseAdapter {
    static final String DATABASE = "store.db";
    private static final String DESCRIPTION = "meta.json";

    CliAdapter() {
        super(EditorAdapter.AGENT, "cli", "blobs", "meta");
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        return FileNames.name(file, 0).equals(DATABASE) ? container() : null;
    }

    @Override
    public boolean ignores(Path file) {
        return Set.of(DESCRIPTION, "prompt_history.json").contains(FileNames.name(file, 0));
    }

    @Override
    public List<Path> companions(Path file) {
        return file.endsWith(DATABASE) ? List.of(file.resolveSibling(DESCRIPTION)) : List.of();
    }

    @Override
    public List<Path> readWith(Path companion) {
        return companion.endsWith(DESCRIPTION) ? List.of(companion.resolveSibling(DATABASE)) : List.of();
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
        Json header = meta.only("name", "createdAt", "lastUsedModel", "workspacePath")
                .with(
                        "beside",
                        JsonFiles.optional(database.file().resolveSibling(DESCRIPTION))
                                .only("title", "createdAtMs", "updatedAtMs", "cwd"));
        Rows rows = new Rows(
                source(meta.get("agentId")
                        .or(Json.of(FileNames.name(database.file(), 1)))
                        .text()),
                header,
                sink);
        // A blob is named by its hash, so it never changes.
        for (Json blob : database.rows("select id from blobs where hex(substr(data, 1, 1)) = '7B' order by rowid")) {
            if (!rows.keep(Row.MESSAGE, blob.text("id"))) {
                Json data = database.value("select data from blobs where id = ?", blob.text("id"));
                // Other blobs hold the text of files, which may be JSON too.
                if (data.get("role").isString() && data.get("content").exists()) {
                    rows.add(Row.MESSAGE, blob.text("id"), data);
                }
            }
        }
        rows.finish();
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        Json content = data.get("content");
        Json options = data.get("providerOptions", "cursor");
        MessageEvents message = row.message(state, events).collapsingIn(row.session());
        if (row.kind().equals(Row.SESSION)) {
            describe(data, events);
            return;
        }
        events.at(Timestamps.parse(data.get("createdAt")));
        EditorAdapter.useModel(options.text("modelName"), events);
        switch (data.text("role")) {
            case "system" -> events.injected(PlainText.ofParts(content));
            case "user" -> {
                if (options.get("isSummary").isTrue()) {
                    message.compaction(PlainText.ofParts(content));
                } else {
                    message.blocks(content, text -> TranscriptText.prompt(text, message, events));
                }
            }
            case "assistant", "tool" -> {
                message.reply(content.text());
                content.items().forEach(part -> part(part, options.get("highLevelToolCallResult"), message));
            }
            default -> events.unknown("blob/" + data.text("role"));
        }
    }

    private static void describe(Json chat, EventCollector events) {
        Json beside = chat.get("beside");
        events.title(
                beside.get("title").or(chat.get("name")).text().replaceFirst("^New Agent$", ""),
                Title.Origin.GENERATED);
        events.activeAt(chat.get("createdAt").or(beside.get("createdAtMs")));
        events.activeAt(beside.get("updatedAtMs"));
        events.project(beside.get("cwd").or(chat.get("workspacePath")).text());
        EditorAdapter.useModel(chat.text("lastUsedModel"), events);
    }

    private static void part(Json part, Json outcome, MessageEvents message) {
        switch (part.text("type")) {
            case "tool-call" -> message.call(part.text("toolCallId"), part.text("toolName"), part.any("args", "input"));
            case "tool-result" ->
                message.result(
                        part.text("toolCallId"),
                        PlainText.ofOutput(part.any("result", "output")),
                        part.get("isError").or(outcome.get("isError")).isTrue());
            default -> message.block(part, message::reply);
        }
    }
}
