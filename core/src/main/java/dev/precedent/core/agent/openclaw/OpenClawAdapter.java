package dev.precedent.core.agent.openclaw;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.SkippedFields;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Identifies OpenClaw's transcripts. */
final class OpenClawAdapter implements Adapter {
    static final String AGENT = "openclaw";
    static final Adapter DATABASE = new EventTableAdapter();

    private static final SkippedFields SKIPPED =
            SkippedFields.of("message.content.data", "message.content.thinkingSignature");

    @Override
    public String agent() {
        return AGENT;
    }

    /** An agent's other folders hold credentials and its workspace. */
    @Override
    public boolean enters(Path folder) {
        return folder.getNameCount() == 1
                || folder.getName(1).toString().equals("sessions")
                || (folder.getNameCount() == 2 && folder.endsWith("agent"));
    }

    /** A finished transcript is renamed, and stays the same source. One that was imported goes on in the database. */
    @Override
    public @Nullable SourceName identify(Path file) {
        if (file.endsWith("openclaw-agent.sqlite")) {
            return DATABASE.identify(file);
        }
        String name = FileNames.uncompressed(file).replaceFirst("(?<=\\.jsonl)\\.(?:reset|deleted)\\..*", "");
        return name.endsWith(".jsonl") && !ignores(file)
                ? SourceName.transcript(
                        AGENT, SourceName.ABRIDGED + name, FileNames.stem(name), SourceName.Format.LINES)
                : null;
    }

    @Override
    public boolean ignores(Path file) {
        return FileNames.name(file, 1).equals("agent")
                || FileNames.name(file, 0)
                        .matches(
                                "sessions\\.json.*|.*\\.(trajectory|checkpoint|acp-stream)[.-].*|.*\\.jsonl\\.(bak|migrated|pre-doctor).*");
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        boolean own = sample.isUnder(".openclaw", ".clawdbot", ".moltbot")
                || sample.hasRecord(
                        record -> record.get("message", "__openclaw").exists()
                                || record.text("customType").startsWith("openclaw"));
        boolean transcript =
                sample.hasRecord(record -> (own && record.get("type").is("session"))
                        || record.get("row", "event_json").exists());
        return transcript ? sample.name(this, SourceName.Format.LINES) : null;
    }

    @Override
    public SkippedFields skippedFields() {
        return SKIPPED;
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Entries.read(record, state, events);
    }
}
