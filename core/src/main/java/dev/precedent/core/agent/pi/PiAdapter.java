package dev.precedent.core.agent.pi;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.SkippedFields;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Identifies pi's sessions and dispatches their records by type. */
public final class PiAdapter implements Adapter {
    private static final String AGENT = "pi";
    private static final String ARTIFACTS = "subagent-artifacts";
    private static final String SUBAGENT = "subagent";

    private static final SkippedFields SKIPPED =
            SkippedFields.of("message.details", "message.content.data", "message.content.thinkingSignature");
    private static final Set<String> BOOKKEEPING =
            Set.of("thinking_level_change", "label", "custom", "context_edit", "harness", "wake");

    @Override
    public String agent() {
        return AGENT;
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
        if (FileNames.name(file, 1).equals(ARTIFACTS) && (!name.endsWith("_transcript.jsonl") || hasOwnSession(file))) {
            return null;
        }
        if (name.equals("session.jsonl") && FileNames.name(file, 1).startsWith("run-")) {
            // pi-subagents gives every child this name, in folders named for the parent and the run.
            String path = IntStream.of(3, 2, 1)
                            .mapToObj(up -> FileNames.name(file, up) + "/")
                            .collect(joining())
                    + name;
            return SourceName.transcript(AGENT, path, path, SourceName.Format.LINES);
        }
        String id = FileNames.uuidIn(name);
        return name.endsWith(".jsonl")
                ? SourceName.transcript(AGENT, name, id.isEmpty() ? FileNames.stem(name) : id, SourceName.Format.LINES)
                : null;
    }

    /** A subagent's debug transcript duplicates its session, which is in a folder named for the run. */
    private static boolean hasOwnSession(Path artifact) {
        String run = FileNames.name(artifact, 0).split("_", -1)[0];
        Path above = artifact.resolveSibling("..").normalize();
        return Stream.concat(Stream.of(above), FileNames.matching(above, "*").stream())
                .anyMatch(folder -> Files.isDirectory(folder.resolve(run)));
    }

    @Override
    public boolean ignores(Path file) {
        return FileNames.name(file, 1).equals(ARTIFACTS);
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(PiAdapter::isOwnRecord) ? sample.name(this, SourceName.Format.LINES) : null;
    }

    private static boolean isOwnRecord(Json record) {
        return record.get("type").is("session")
                && record.get("id").isString()
                && record.get("cwd").isString();
    }

    @Override
    public SkippedFields skippedFields() {
        return SKIPPED;
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        String type = json.text("type");
        events.at(Timestamps.parse(json.get("timestamp").or(json.get("message").get("timestamp"))));
        // Ids are too short to be unique alone, and format 1 has none. A fork and an upgrade both keep the time.
        String id = json.get("timestamp").exists()
                ? json.text("timestamp") + " " + json.get("message").text("timestamp")
                : record.source().name() + record.line();
        if (json.get("recordType").exists()) {
            artifact(id, json, events);
            return;
        }
        Rewinds.follow(record, state, events);
        switch (type) {
            case "session" -> header(record, state, events);
            case "message" ->
                Messages.read(id, json.get("message"), !state.get(SUBAGENT).isEmpty(), events);
            case "compaction", "branch_summary" -> summary(id, json, events);
            case "usage" -> otherUsage(id + json.text("id"), json.get("usage"), events);
            case "session_info" -> events.title(json.text("name"), Title.Origin.CHOSEN);
            case "model_change" -> events.usingModel(json.text("modelId"));
            case "custom_message" -> events.injected(PlainText.ofParts(json.get("content")));
            case "process_start" ->
                events.add(new Event.SessionProcess(
                        json.text("id"), json.text("pid") + " " + json.text("pid_start_time")));
            case "process_exit" -> events.add(new Event.SessionProcess(json.text("process_start_id"), ""));
            default -> {
                if (!BOOKKEEPING.contains(type)) {
                    events.unknown(type);
                }
            }
        }
    }

    /** Drops usage, which is counted from the parent's tool result or the child's own session. */
    private static void artifact(String id, Json json, EventCollector events) {
        events.project(json.text("cwd"));
        events.kind(SessionKind.SUBAGENT);
        if (json.get("message").isObject()) {
            EventCollector.of(out -> Messages.read(id, json.get("message"), true, out)).stream()
                    .filter(event -> !(event instanceof Event.TokenUsage))
                    .forEach(events::add);
        } else {
            events.injected(json.text("text"));
        }
    }

    private static void header(RawRecord record, AdapterState state, EventCollector events) {
        Json header = record.json();
        if (record.source().name().contains("/")) {
            state.set(SUBAGENT, "yes");
            events.kind(SessionKind.SUBAGENT);
            events.parent(FileNames.uuidIn(record.source().name().split("/", -1)[0]));
        }
        events.session(header.text("id"));
        events.project(header.text("cwd"));
        events.title(header.text("name"), Title.Origin.CHOSEN);
        events.usingModel(header.text("modelId"));
        events.parent(FileNames.uuidIn(RecordedPaths.lastName(
                header.get("parentSession").or(header.get("branchedFrom")).text())));
    }

    private static void otherUsage(String id, Json usage, EventCollector events) {
        events.otherUsage(id, "", Messages.tokens(usage), usage.get("cost").get("total"));
    }

    private static void summary(String id, Json json, EventCollector events) {
        boolean compaction = json.get("type").is("compaction");
        events.summary(compaction ? "compaction" : "recap", id, json.text("summary"));
        events.injected(PlainText.ofStrings(json.get("systemMessage").get("sections")));
        otherUsage(id, json.get("usage"), events);
        if (compaction) {
            events.add(new Event.Compacted());
        }
    }
}
