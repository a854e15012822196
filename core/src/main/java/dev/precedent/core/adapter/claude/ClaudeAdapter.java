package dev.precedent.core.adapter.claude;

import dev.precedent.core.adapter.Adapter;
import dev.precedent.core.adapter.Event;
import dev.precedent.core.adapter.Events;
import dev.precedent.core.adapter.FileNames;
import dev.precedent.core.adapter.Home;
import dev.precedent.core.adapter.PlainText;
import dev.precedent.core.adapter.RawRecord;
import dev.precedent.core.adapter.State;
import dev.precedent.core.adapter.Timestamps;
import dev.precedent.core.json.Json;
import dev.precedent.core.json.Pruning;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds Claude Code's files and sorts their records by type. */
public final class ClaudeAdapter implements Adapter {
    private static final String AGENT = "claude";
    private static final String TITLE_FILE = "custom-title.json";
    private static final String META_SUFFIX = ".meta.json";
    private static final String MODEL_CALLS = "calls.jsonl.record";

    private static final Pruning PRUNING = Pruning.of(
            "toolUseResult",
            "rendered",
            "snapshot",
            "params",
            "compactMetadata",
            "planContent",
            "message.content.signature",
            "message.content.source",
            "message.content.content.source",
            "message.usage.cache_creation",
            "message.usage.server_tool_use",
            "attachment.content.rawContent",
            "data.output",
            "data.fullOutput",
            "data.normalizedMessages",
            "data.message.toolUseResult",
            "data.message.message.content.signature");

    /** Records that hold only state, or repeat text that another record holds. */
    private static final Set<String> BOOKKEEPING = Set.of(
            "api-request",
            "api-request-blob",
            "api-request-route",
            "atis-latch",
            "call-started",
            "file-history-delta",
            "file-history-snapshot",
            "last-prompt",
            "mode",
            "permission-mode",
            "queue-operation",
            "tools-used");

    @Override
    public String agent() {
        return AGENT;
    }

    @Override
    public List<Path> roots(Home home) {
        return List.of(home.resolve("CLAUDE_CONFIG_DIR", ".claude").resolve("projects"));
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
        String folder = FileNames.name(file, 1);
        if (folder.equals("tool-results")) {
            String session = FileNames.name(file, 2);
            boolean text = name.endsWith(".txt") || name.endsWith(".json");
            return text ? SourceName.sideFile(AGENT, session + "/" + name, session, SourceName.Layout.TEXT) : null;
        }
        if (name.equals(TITLE_FILE)) {
            return SourceName.sideFile(AGENT, folder + "/" + name, folder, SourceName.Layout.SNAPSHOT);
        }
        // Workflows nest their agents two folders deeper.
        for (int up = 1; up <= 3; up++) {
            if (FileNames.name(file, up).equals("subagents")) {
                return subagentFile(FileNames.name(file, up + 1), up == 1 ? name : folder + "/" + name, name);
            }
        }
        if (!name.endsWith(".jsonl") && !name.contains(".jsonl.superseded-")) {
            return null;
        }
        String stem = FileNames.stem(name);
        if (name.startsWith("agent-")) {
            // These short ids are unique only within a project.
            return SourceName.transcript(AGENT, folder + "/" + name, stem, SourceName.Layout.LINES)
                    .ofSubagent(stem);
        }
        boolean setAside =
                !name.equals(stem + ".jsonl") && !FileNames.uuidIn(stem).isEmpty();
        return new SourceName(AGENT, name, stem, "", SourceName.Layout.LINES, setAside);
    }

    private static @Nullable SourceName subagentFile(String session, String relative, String name) {
        String unique = session + "/subagents/" + relative;
        if (name.endsWith(META_SUFFIX)) {
            return SourceName.sideFile(AGENT, unique, session, SourceName.Layout.SNAPSHOT)
                    .ofSubagent(FileNames.stem(name));
        }
        if (name.equals(MODEL_CALLS) || name.equals("journal.jsonl")) {
            return SourceName.sideFile(AGENT, unique, session, SourceName.Layout.LINES);
        }
        return name.endsWith(".jsonl")
                ? SourceName.transcript(AGENT, unique, session, SourceName.Layout.LINES)
                        .ofSubagent(FileNames.stem(name))
                : null;
    }

    @Override
    public boolean recognisesRecord(Json record) {
        return record.get("sessionId").isString()
                && record.get("type").isString()
                && (record.get("uuid").isString() || record.get("message").isObject());
    }

    @Override
    public String writerOf(Json record) {
        return record.text("sessionId");
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("claude", "--resume", id);
    }

    @Override
    public String sessionVariable() {
        return "CLAUDE_CODE_SESSION_ID";
    }

    @Override
    public Map<String, Tokens> lifetimeTokens(Home home) {
        return Costs.lifetime(home.resolve("CLAUDE_CONFIG_DIR", ".claude").resolve("stats-cache.json"));
    }

    @Override
    public Pruning pruning() {
        return PRUNING;
    }

    @Override
    public void read(RawRecord record, State state, Events events) {
        Json json = record.json();
        String file = record.source().name();
        events.at(Timestamps.parse(json.get("timestamp")));
        if (file.endsWith(TITLE_FILE)) {
            events.title(
                    json.text("customTitle"), json.get("by").is("user") ? Title.Origin.CHOSEN : Title.Origin.GENERATED);
        } else if (file.endsWith(META_SUFFIX)) {
            events.title(json.text("description"), Title.Origin.GENERATED);
        } else if (file.endsWith(MODEL_CALLS)) {
            modelCall(json.get("attachment"), events);
        } else if (file.endsWith("/journal.jsonl")) {
            events.unpaired(
                    Role.TOOL_RESULT, ToolUse.of("Workflow", ToolKind.AGENT), new Event.Text(file, PlainText.of(json)));
        } else {
            describeSession(record, events);
            transcriptRecord(record, state, events);
        }
    }

    private static void transcriptRecord(RawRecord record, State state, Events events) {
        Json json = record.json();
        String type = json.text("type");
        switch (type) {
            case "user", "assistant" -> {
                events.add(new Event.LastRecord(json.text("uuid")));
                Costs.noteFork(json, state);
                Message.of(record).read(state, events);
            }
            case "cost-state" -> Costs.runningTotal(json, state, events);
            case "progress" -> Message.inProgress(record).ifPresent(message -> message.read(state, events));
            case "attachment" -> attachment(record, events);
            case "system" -> notice(json, events);
            case "pr-link" ->
                events.unpaired(
                        Role.TOOL_RESULT, ToolUse.of("pr-link", null), new Event.Text("pr-link", json.text("prUrl")));
            case "api-request-shape" -> events.injected(PlainText.ofStrings(json.get("shape")));
            case "custom-title" -> events.title(json.text("customTitle"), Title.Origin.CHOSEN);
            case "ai-title" -> events.title(json.text("aiTitle"), Title.Origin.GENERATED);
            case "agent-name" -> events.title(json.text("agentName"), Title.Origin.FIRST_PROMPT);
            case "summary" -> events.add(new Event.TitledElsewhere(json.text("leafUuid"), json.text("summary")));
            case "relocated" -> events.movedTo(json.text("relocatedCwd"));
            default -> {
                if (!BOOKKEEPING.contains(type)) {
                    events.unknown(type);
                }
            }
        }
    }

    private static void describeSession(RawRecord record, Events events) {
        Json json = record.json();
        SourceName source = record.source();
        events.project(json.text("cwd"));
        events.onBranch(json.text("gitBranch"));
        boolean namedById = !FileNames.uuidIn(source.session()).isEmpty();
        if (!namedById) {
            events.session(json.text("sessionId"));
        }
        if (!source.subagent().isEmpty()) {
            return;
        }
        if (json.get("entrypoint").exists()) {
            events.driven(json.text("entrypoint").startsWith("sdk") ? SessionKind.SCRIPTED : SessionKind.INTERACTIVE);
        }
        // A fork's copied records name the session that they came from, in one of these fields.
        String origin = json.get("forkedFrom")
                .get("sessionId")
                .or(json.get("requestSessionId"))
                .text();
        if (origin.isEmpty() && namedById && json.get("uuid").exists()) {
            origin = json.text("sessionId");
        }
        if (!origin.equals(namedById ? source.session() : json.text("sessionId"))) {
            events.parent(origin);
        }
    }

    private static void attachment(RawRecord record, Events events) {
        Json attachment = record.json().get("attachment");
        if (!attachment.get("type").is("queued_command")) {
            events.injected(PlainText.ofStrings(withoutIds(attachment)));
            return;
        }
        Message.of(record).readPrompt(PlainText.ofParts(attachment.get("prompt")), attachment, events);
    }

    /** A hook's output is the same each time but for the id of the call that set it off. */
    private static Json withoutIds(Json attachment) {
        Map<String, Json> fields = attachment.fields();
        fields.remove("toolUseID");
        fields.remove("digests");
        return Json.object(fields);
    }

    private static void notice(Json json, Events events) {
        String content = json.text("content");
        switch (json.text("subtype")) {
            case "away_summary" -> events.summary("recap", json.text("uuid"), content);
            case "compact_boundary" -> events.add(new Event.Compacted());
            case "turn_duration" -> {}
            case "local_command" -> Prompts.slashCommand(json.text("uuid"), content, events);
            case "stop_hook_summary" ->
                events.injected(PlainText.ofStrings(
                        Json.array(List.of(json.get("hookInfos"), json.get("hookErrors"), json.get("stopReason")))));
            case "api_error" -> events.injected(PlainText.ofStrings(json.get("error")));
            case "", "informational" -> events.injected(content);
            default -> events.unknown("system/" + json.text("subtype"));
        }
    }

    /** The request behind a compaction: no conversation, but its tokens were spent. */
    private static void modelCall(Json attachment, Events events) {
        Json answer = attachment.get("came");
        events.usedInAll(
                answer.text("requestId"),
                attachment.get("sent").text("model"),
                Message.tokens(answer.get("usage")),
                Json.MISSING);
    }
}
