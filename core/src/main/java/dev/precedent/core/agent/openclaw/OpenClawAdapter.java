package dev.precedent.core.agent.openclaw;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.pi.PiAdapter;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.SkippedFields;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Identifies OpenClaw's transcripts, and has pi's adapter read them once the prompts are freed of their decoration. */
final class OpenClawAdapter implements Adapter {
    static final String AGENT = "openclaw";
    static final Adapter DATABASE = new EventAdapter();

    private static final Adapter PI = new PiAdapter();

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

    /** A finished transcript is renamed, and stays the same source. */
    @Override
    public @Nullable SourceName identify(Path file) {
        if (file.endsWith("openclaw-agent.sqlite")) {
            return DATABASE.identify(file);
        }
        String name = FileNames.uncompressed(file).replaceFirst("(?<=\\.jsonl)\\.(?:reset|deleted)\\..*", "");
        return name.endsWith(".jsonl") && !ignores(file)
                ? SourceName.transcript(AGENT, name, FileNames.stem(name), SourceName.Format.LINES)
                : null;
    }

    @Override
    public boolean ignores(Path file) {
        return FileNames.name(file, 1).equals("agent")
                || FileNames.name(file, 0)
                        .matches("sessions\\.json.*|.*\\.(trajectory|checkpoint|acp-stream)[.-].*|.*\\.jsonl\\.bak.*");
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.isUnder(".openclaw", ".clawdbot", ".moltbot") && PI.detect(sample) != null
                ? sample.name(this, SourceName.Format.LINES)
                : null;
    }

    @Override
    public SkippedFields skippedFields() {
        return PI.skippedFields();
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json message = record.json().get("message");
        Json json = !message.get("role").is("user")
                ? record.json()
                : record.json()
                        .with(
                                "message",
                                message.with(
                                        "content",
                                        Json.of(ChannelText.typedIn(
                                                PlainText.ofParts(message.get("content")), events))));
        // To pi, a slash in the name means a subagent.
        PI.read(
                new RawRecord(
                        SourceName.transcript(
                                AGENT,
                                record.source().session(),
                                record.source().session(),
                                record.source().format()),
                        record.line(),
                        json,
                        record.full()),
                state,
                events);
    }
}
