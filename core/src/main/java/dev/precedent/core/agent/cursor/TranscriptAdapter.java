package dev.precedent.core.agent.cursor;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.RowAdapter;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the transcripts that the editor and the CLI write for hooks, as JSON lines or as text. They have no results, ids or
 * usage, and are rewritten at each turn.
 */
final class TranscriptAdapter extends RowAdapter {
    static final String FOLDER = "agent-transcripts";

    private static final String SLUG = "slug";
    private static final String TURN_ENDED = "turn_ended";

    TranscriptAdapter() {
        super(EditorAdapter.AGENT, SourceName.ABRIDGED + "transcript");
    }

    @Override
    public boolean enters(Path folder) {
        return folder.getNameCount() == 1 || folder.getName(1).toString().equals(FOLDER);
    }

    @Override
    public boolean ignores(Path file) {
        return Slugs.folderOf(file) == null;
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.name(file, 0);
        return Slugs.folderOf(file) != null && (name.endsWith(".jsonl") || name.endsWith(".txt"))
                ? source(String.join("/", Slugs.of(file), parentOf(file), name), FileNames.stem(name))
                : null;
    }

    private static String parentOf(Path file) {
        return FileNames.name(file, 1).equals("subagents") ? FileNames.name(file, 2) : "";
    }

    @Override
    protected boolean recognises(Sample sample) {
        return (sample.start().matches("(?s)\uFEFF?user:\\R.*")
                        && sample.start().contains("<user_query>"))
                || sample.hasRecord(record -> record.get("role").is("user")
                        && record.get("message", "content").isArray()
                        && record.fields().size() == 2);
    }

    @Override
    public @Nullable String projectOf(Path file) {
        return Slugs.projectOf(file);
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        Rows rows = new Rows(
                name, Json.MISSING.with(SLUG, Json.of(Slugs.of(file))).with("parent", Json.of(parentOf(file))), sink);
        // Messages are numbered from their prompt, so that a turn which replaces another is not a revision of it.
        String turn = "";
        for (Json record :
                FileNames.name(file, 0).contains("json") ? JsonFiles.lines(file, sink) : TextTurns.of(file)) {
            if (record.get("role").is("user")) {
                turn = Long.toHexString(Hashes.of(Markup.inside(PlainText.ofParts(content(record)), "user_query")));
            }
            if (record.get("role").exists()) {
                rows.add(Row.MESSAGE, turn, record);
            } else if (!record.get("type").is(TURN_ENDED)) {
                rows.addUnknown(record);
            } else if (record.get("error").exists()) {
                // The next turn removes this line.
                rows.add(TURN_ENDED, turn, record);
            }
        }
        rows.finish();
    }

    private static Json content(Json record) {
        return record.get("message", "content").or(record.get("text"));
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        MessageEvents message = row.message(state, events).collapsingIn(row.session());
        switch (row.kind().equals(Row.MESSAGE) ? data.text("role") : row.kind()) {
            case Row.SESSION -> {
                state.set(SLUG, data.text(SLUG));
                message.subagentOf(data.text("parent"));
            }
            case "user" -> message.blocks(content(data), text -> TranscriptText.prompt(text, message, events));
            case "assistant" -> {
                message.reply(TranscriptText.reply(data.get("message").text("content")));
                List<Json> blocks = data.get("text").exists()
                        ? TextTurns.blocks(data.text("text"))
                        : content(data).items();
                for (int index = 0; index < blocks.size(); index++) {
                    if (blocks.get(index).get("type").is("tool_use")) {
                        call(row.key() + " " + index, blocks.get(index), state.get(SLUG), message, events);
                    } else {
                        message.block(blocks.get(index), text -> message.reply(TranscriptText.reply(text)));
                    }
                }
            }
            case TURN_ENDED -> events.injected(PlainText.of(data.get("error")));
            default -> events.unknown("message/" + data.text("role"));
        }
    }

    /** No outcome is recorded, so an edit is taken to have been made. */
    private static void call(String position, Json block, String slug, MessageEvents message, EventCollector events) {
        String id = block.get("id").or(Json.of(position)).text();
        Json input = block.get("input").decoded();
        ToolUse tool = ToolDescriptions.of(block.text("name"), input);
        message.revisableCall(id, tool, input);
        events.add(new Event.CallUpdate(id, null, tool.targets()));
        input.fields().values().forEach(argument -> events.project(Slugs.folderIn(argument.text(), slug)));
    }
}
