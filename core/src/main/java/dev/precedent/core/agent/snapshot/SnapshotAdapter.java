package dev.precedent.core.agent.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.Billing;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads an exported snapshot. Each session becomes a source of its original agent, under a name that no transcript has.
 * If the store also holds the original, the sessions merge and their entries collapse.
 *
 * @param agents the agents that this release supports
 */
public record SnapshotAdapter(Set<String> agents) implements Adapter {

    private static final String UNDONE_FROM = "undone from";

    @Override
    public String agent() {
        return "snapshot";
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        return null;
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return isDocument(sample.start()) ? sample.name(this, SourceName.Format.SNAPSHOT) : null;
    }

    private static boolean isDocument(String start) {
        return start.lines()
                .findFirst()
                .flatMap(JsonReader::parse)
                .filter(first -> first.get("record").is("precedent-snapshot"))
                .isPresent();
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        String version = Files.size(file) + " " + Files.getLastModifiedTime(file);
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            if (JsonReader.parse(requireNonNullElse(lines.readLine(), ""))
                            .orElse(Json.MISSING)
                            .number("schema")
                    != 1) {
                throw new IOException("a snapshot from a newer release of Precedent");
            }
            SourceName current = null;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Json record = JsonReader.parse(line).orElse(Json.MISSING);
                if (record.get("record").is("session")) {
                    SourceName source = sourceOf(record);
                    current = sink.wants(source, version) ? source : null;
                }
                if (current != null && !line.isBlank()) {
                    sink.add(current, line);
                }
            }
        }
    }

    private SourceName sourceOf(Json session) throws IOException {
        if (!agents.contains(session.text("agent"))) {
            throw new IOException("a snapshot of an agent that this release does not know");
        }
        return SourceName.transcript(
                        session.text("agent"),
                        SourceName.IMPORTED + session.text("key"),
                        session.text("id"),
                        SourceName.Format.SNAPSHOT)
                .ofSubagent(session.text("subagent"));
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        events.at(Timestamps.parse(json.get("time")));
        switch (json.text("record")) {
            case "session" -> {
                // Each range of recovered lines starts with this record, and intact lines may precede it.
                state.set(UNDONE_FROM, 0);
                events.session(json.text("recorded_id"));
                events.project(json.text("project"));
                events.title(json.text("title"), Title.Origin.GENERATED);
                events.parent(json.text("parent"));
                events.activeAt(json.get("started"));
                events.activeAt(json.get("ended"));
                if (json.get("kind").exists()) {
                    events.kind(Labelled.parse(SessionKind.values(), "kind", json.text("kind")));
                }
            }
            case "entry" -> {
                undo(json.get("abandoned").isTrue(), record.line(), state, events);
                entry(json, events);
            }
            case "usage" -> {
                events.contextLimit(json.number("context_limit"));
                Tokens tokens = new Tokens(
                        json.number("input"),
                        json.number("output"),
                        json.number("cache_read"),
                        json.number("cache_write"),
                        json.number("reasoning"));
                events.add(new Event.TokenUsage(
                        hex(json, "id"),
                        tokens,
                        Event.TokenUsage.costIn(json.get("cost")),
                        json.text("model"),
                        json.number("context") > 0,
                        json.get("basis").exists()
                                ? Labelled.parse(Usage.Basis.values(), "basis", json.text("basis"))
                                : Usage.Basis.WHOLE,
                        new Billing(
                                json.get("prompt").exists()
                                        ? json.number("prompt")
                                        : json.number("context") > 0 ? tokens.prompt() : 0,
                                json.number("cache_write_1h"),
                                Billing.Tier.recordedAs(json.text("tier")))));
            }
            default -> events.unknown(json.text("record"));
        }
    }

    /** Each abandoned entry extends the range of those just before it, since no later record need follow. */
    private static void undo(boolean abandoned, long line, AdapterState state, EventCollector events) {
        long from = state.number(UNDONE_FROM) == 0 ? line : state.number(UNDONE_FROM);
        if (abandoned) {
            events.add(new Event.AbandonedLines(from, line));
        }
        state.set(UNDONE_FROM, abandoned ? from : 0);
    }

    private static void entry(Json json, EventCollector events) {
        events.usingModel(json.text("model"));
        events.onBranch(json.text("branch"));
        if (json.get("delegated").isTrue()) {
            events.bySubagent();
        }
        Role role = Labelled.parse(Role.values(), "role", json.text("role"));
        Outcome outcome =
                json.get("status").exists() ? Labelled.parse(Outcome.values(), "status", json.text("status")) : null;
        ToolUse tool = json.get("tool").exists()
                ? new ToolUse(
                        json.text("tool"),
                        texts(json, "labels"),
                        outcome,
                        texts(json, "targets"),
                        texts(json, "edited"),
                        texts(json, "commands"),
                        0,
                        false)
                : null;
        Event.Text text =
                new Event.Text(json.get("call").or(json.get("id")).text(), json.text("text"), hex(json, "copy"), false);
        if (role == Role.TOOL_RESULT && json.get("call").exists()) {
            events.add(new Event.ToolResult(text, outcome));
        } else if (role == Role.TOOL_CALL && tool != null && !tool.name().equals("task")) {
            events.add(new Event.ToolCall(tool, text));
        } else {
            events.add(new Event.Message(role, json.get("subtype").exists() ? json.text("subtype") : null, tool, text));
        }
    }

    private static long hex(Json json, String field) {
        return Long.parseUnsignedLong(json.text(field), 16);
    }

    private static List<String> texts(Json json, String field) {
        return json.get(field).items().stream().map(Json::text).toList();
    }
}
