package dev.precedent.core.agent.cursor;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the transcripts that the editor and the CLI write for hooks. They have no results, ids or usage. */
final class TranscriptAdapter implements Adapter {
    static final String FOLDER = "agent-transcripts";
    static final Adapter TEXT = new TextTranscriptAdapter();

    @Override
    public String agent() {
        return EditorAdapter.AGENT;
    }

    @Override
    public boolean enters(Path folder) {
        return folder.getNameCount() == 1 || folder.getName(1).toString().equals(FOLDER);
    }

    @Override
    public boolean ignores(Path file) {
        return Slugs.folderOf(file) == null;
    }

    /** The name is {@code SLUG/PARENT/ID}, where only a subagent has a parent. */
    @Override
    public @Nullable SourceName identify(Path file) {
        Path project = Slugs.folderOf(file);
        String name = FileNames.uncompressed(file);
        if (project == null || !name.endsWith(".jsonl")) {
            return TEXT.identify(file);
        }
        String parent = FileNames.name(file, 1).equals("subagents") ? FileNames.name(file, 2) : "";
        return SourceName.transcript(
                agent(),
                SourceName.ABRIDGED + String.join("/", FileNames.name(project, 0), parent, name),
                FileNames.stem(name),
                SourceName.Format.LINES);
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(record -> record.get("role").is("user")
                        && record.get("message", "content").isArray()
                        && record.fields().size() == 2)
                ? sample.name(this, SourceName.Format.LINES)
                : null;
    }

    @Override
    public @Nullable String projectOf(Path file) {
        return Slugs.projectOf(file);
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        String session = record.source().session();
        MessageEvents message = new MessageEvents(session + ":" + record.line(), state, events).collapsingIn(session);
        String[] name = record.source().isAbridged()
                ? Markup.after(record.source().name(), ":").split("/", -1)
                : new String[] {"", ""};
        message.subagentOf(name[1]);
        Json content = json.get("message", "content");
        switch (json.any("role", "type").text()) {
            case "user" -> message.blocks(content, text -> TranscriptText.prompt(text, message, events));
            case "assistant" -> {
                message.blocks(content, text -> message.reply(TranscriptText.reply(text)));
                content.items()
                        .forEach(block -> block.get("input")
                                .fields()
                                .values()
                                .forEach(argument -> events.project(Slugs.folderIn(argument.text(), name[0]))));
            }
            case "turn_ended" -> events.injected(json.text("error"));
            default -> events.unknown(json.any("role", "type").text());
        }
    }
}
