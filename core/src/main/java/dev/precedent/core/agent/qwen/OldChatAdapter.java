package dev.precedent.core.agent.qwen;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.gemini.GeminiAdapter;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the chats that Qwen Code wrote until late 2025. They are Gemini CLI's, with another name for replies. */
final class OldChatAdapter implements Adapter {
    private static final String PREFIX = "old:";

    private final Adapter gemini = new GeminiAdapter();

    @Override
    public String agent() {
        return QwenAdapter.AGENT;
    }

    @Override
    public boolean owns(SourceName source) {
        return source.name().startsWith(PREFIX);
    }

    @Override
    public boolean enters(Path folder) {
        return folder.getNameCount() == 1 || folder.endsWith("chats");
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.name(file, 0);
        return FileNames.name(file, 1).equals("chats") && name.endsWith(".json")
                ? SourceName.transcript(agent(), PREFIX + name, FileNames.stem(name), SourceName.Format.SNAPSHOT)
                : null;
    }

    @Override
    public boolean ignores(Path file) {
        return !FileNames.name(file, 1).equals("chats");
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasFields("projectHash", "messages") && (sample.isUnder(".qwen") || sample.hasFields("qwen"))
                ? identify(sample.file())
                : null;
    }

    @Override
    public String rowId(SourceName source, Json record) {
        return gemini.rowId(source, record);
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        gemini.extract(file, name, sink);
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json =
                record.json().get("type").is("qwen") ? record.json().with("type", Json.of("gemini")) : record.json();
        gemini.read(new RawRecord(record.source(), record.line(), json, record.full()), state, events);
    }
}
