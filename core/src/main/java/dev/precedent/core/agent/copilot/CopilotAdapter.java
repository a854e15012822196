package dev.precedent.core.agent.copilot;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.TextFile;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.SkippedFields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Identifies Copilot CLI's sessions and reads their events. */
final class CopilotAdapter implements Adapter {
    private static final String AGENT = "copilot";
    private static final String WORKSPACE = "workspace.yaml";
    static final String OLD_SESSIONS = "history-session-state";

    private static final SkippedFields SKIPPED = SkippedFields.of(
            "data.transformedContent",
            "data.toolTelemetry",
            "data.reasoningOpaque",
            "data.encryptedContent",
            "data.messages",
            "data.input",
            "data.data",
            "data.result.detailedContent");
    /** Families of events that hold only state, or duplicate other events. */
    private static final List<String> BOOKKEEPING_PREFIXES = List.of(
            "model.",
            "subagent.",
            "assistant.turn_",
            "assistant.fusion_",
            "hook.",
            "permission.",
            "mcp.",
            "session.canvas.",
            "session.fusion_",
            "external_tool.");

    private static final Set<String> BOOKKEEPING = Set.of(
            "abort",
            "session.auto_mode_resolved",
            "session.autopilot_objective_changed",
            "session.binary_asset",
            "session.compaction_start",
            "session.completion_receipt",
            "session.info",
            "session.mode_changed",
            "session.model_deselected",
            "session.permission_recovery",
            "session.permissions_changed",
            "session.plan_changed",
            "session.remote_steerable_changed",
            "session.request_body_compression_disabled",
            "session.schedule_cancelled",
            "session.schedule_rearmed",
            "session.session_limits_changed",
            "session.truncation",
            "session.usage_checkpoint",
            "session.workspace_file_changed",
            "skill.context_delivered_ref",
            "skill.invoked_ref",
            "tool_search.activated");

    /** Copies of summaries, and the agent's working files. */
    private static final Pattern NO_HISTORY = Pattern.compile(
            ".*/session-state/[^/]+/((checkpoints|files|research|rewind-[\\w-]+)/.*|plan\\.md|session\\.db|(autopilot-objective|client-metadata|vscode\\.metadata)\\.json)");

    @Override
    public String agent() {
        return AGENT;
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
        String folder = FileNames.name(file, 1);
        if (name.equals(WORKSPACE) && FileNames.name(file, 2).equals("session-state")) {
            return SourceName.sideFile(AGENT, folder + "/" + name, folder, SourceName.Format.SNAPSHOT);
        }
        if (folder.equals(OLD_SESSIONS) && name.endsWith(".json")) {
            String id = FileNames.uuidIn(name);
            return SourceName.transcript(
                    AGENT,
                    OLD_SESSIONS + "/" + name,
                    id.isEmpty() ? FileNames.stem(name) : id,
                    SourceName.Format.SNAPSHOT);
        }
        if (folder.equals("files")
                && name.startsWith("paste")
                && name.endsWith(".txt")
                && FileNames.name(file, 3).equals("session-state")) {
            return SourceName.sideFile(
                    AGENT, FileNames.name(file, 2) + "/files/" + name, FileNames.name(file, 2), SourceName.Format.TEXT);
        }
        if (name.equals("events.jsonl")) {
            return SourceName.transcript(AGENT, folder + "/" + name, folder, SourceName.Format.LINES);
        }
        return name.endsWith(".jsonl") && folder.equals("session-state")
                ? SourceName.transcript(AGENT, name, FileNames.stem(name), SourceName.Format.LINES)
                : null;
    }

    @Override
    public boolean ignores(Path file) {
        return NO_HISTORY.matcher(file.toString().replace('\\', '/')).matches();
    }

    @Override
    public TextFile textFile(SourceName name) {
        return TextFile.PASTE;
    }

    @Override
    public String rowId(SourceName source, Json record) {
        return source.side() ? WORKSPACE : "";
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(CopilotAdapter::isOwnRecord)
                ? sample.name(this, SourceName.Format.LINES)
                : isDocument(sample.start()) ? sample.name(this, SourceName.Format.SNAPSHOT) : null;
    }

    private static boolean isOwnRecord(Json record) {
        return (record.get("type").is("session.start") || record.get("type").is("user.message"))
                && record.get("data").isObject();
    }

    private static boolean isDocument(String start) {
        return start.stripLeading().startsWith("{")
                && start.contains("\"sessionId\"")
                && start.contains("\"chatMessages\"");
    }

    @Override
    public SkippedFields skippedFields() {
        return SKIPPED;
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        if (name.side()) {
            sink.add(name, FlatYaml.read(file));
        } else {
            OldSessions.records(JsonFiles.document(file)).forEach(record -> sink.add(name, record));
        }
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        if (record.source().side()) {
            events.title(
                    json.get("name").or(json.get("summary")).text(),
                    json.get("user_named").is("true") ? Title.Origin.CHOSEN : Title.Origin.GENERATED);
            events.project(json.text("cwd"));
            return;
        }
        Json data = json.get("data");
        String type = json.text("type");
        String id = json.get("id").exists() ? json.text("id") : record.source().name() + record.line();
        boolean subagent =
                json.get("agentId").exists() || data.get("parentToolCallId").exists();
        events.at(Timestamps.parse(json.get("timestamp")));
        if (subagent) {
            events.bySubagent();
        }
        Conversation conversation = new Conversation(record, id, subagent, state, events);
        TokenCounts counts = new TokenCounts(record.source().name(), state, events);
        switch (type) {
            case "session.start", "session.context_changed" -> describe(data, events);
            case "session.resume" -> {
                describe(data, events);
                counts.resumed();
            }
            case "session.model_change" -> events.usingModel(subagent ? "" : data.text("newModel"));
            case "session.title_changed" -> events.title(data.text("title"), Title.Origin.GENERATED);
            case "user.message" -> conversation.prompt(data);
            case "assistant.message" -> {
                conversation.reply(data);
                counts.reply(data);
            }
            case "assistant.reasoning" -> events.say(Role.THINKING, id, data.text("content"));
            case "tool.user_requested", "tool.execution_start" -> conversation.started(data);
            case "tool.execution_complete" -> conversation.result(data);
            case "permission.completed" ->
                conversation.feedback(
                        data.text("toolCallId"), data.get("result").text("feedback"));
            case "human_response.recorded" -> conversation.answer(data);
            case "session.task_complete" -> conversation.summaryCopy(data.text("summary"));
            case "session.schedule_created" ->
                events.say(
                        data.get("origin").is("user") ? Role.USER : Role.SYSTEM,
                        id,
                        data.get("displayPrompt").or(data.get("prompt")).text());
            case "session.handoff" ->
                events.summary("recap", id, data.text("summary") + "\n" + PlainText.of(data.get("context")));
            case "system.message" -> conversation.systemPrompt(data.text("content"));
            case "system.notification", "skill.invoked", "skill.context_delivered", "session.mode_notice_delivered" ->
                events.injected(data.text("content"));
            case "session.error", "session.warning" -> events.injected(data.text("message"));
            case "session.context_cleared" -> {
                events.injected(data.text("initialMessage"));
                events.add(new Event.Compacted());
            }
            case "session.compaction_complete" -> {
                events.say(Role.USER, id, data.text("customInstructions"));
                events.compaction(id, data.text("summaryContent"));
                events.otherUsage(id, "", TokenCounts.tokens(data.get("compactionTokensUsed")), Json.MISSING);
            }
            case "session.usage_record" -> counts.response(id, data);
            case "session.shutdown" -> {
                counts.shutdown(data.get("modelMetrics"));
                conversation.shutdown();
            }
            case "session.import_legacy" ->
                OldSessions.records(data.get("legacySession")).forEach(old -> OldSessions.read(old, events));
            case OldSessions.HEADER, OldSessions.ENTRY, OldSessions.MESSAGE -> OldSessions.read(json, events);
            default -> {
                if (!BOOKKEEPING.contains(type) && BOOKKEEPING_PREFIXES.stream().noneMatch(type::startsWith)) {
                    events.unknown(type);
                }
            }
        }
    }

    private static void describe(Json data, EventCollector events) {
        Json context = data.get("context").or(data);
        events.session(data.text("sessionId"));
        events.project(context.text("cwd"));
        events.onBranch(context.text("branch"));
        if (!context.text("repository").isEmpty()) {
            String host = context.get("hostType").is("ado")
                    ? "dev.azure.com"
                    : context.get("repositoryHost").or(Json.of("github.com")).text();
            events.remote(host + "/" + context.text("repository"));
        }
        events.usingModel(data.text("selectedModel"));
    }
}
