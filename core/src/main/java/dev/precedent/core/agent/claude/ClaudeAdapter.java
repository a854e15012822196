package dev.precedent.core.agent.claude;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.LoggedPrompt;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.SkippedFields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Identifies Claude Code's files and dispatches their records by type. */
public final class ClaudeAdapter implements Adapter {
    private static final SkippedFields SKIPPED = SkippedFields.of(
                    "rendered",
                    "snapshot",
                    "params",
                    "compactMetadata",
                    "planContent",
                    "message.content.signature",
                    "message.content.source",
                    "message.content.content.source",
                    "message.usage.server_tool_use",
                    "attachment.content.rawContent",
                    "data.output",
                    "data.fullOutput",
                    "data.normalizedMessages",
                    "data.message.toolUseResult",
                    "data.message.message.content.signature")
            .keepingOnly("toolUseResult", "answers", "annotations", "questions", "response");

    /** Records that hold only state, or repeat text that another record holds. */
    private static final Set<String> BOOKKEEPING = Set.of(
            "agent-color",
            "agent-setting",
            "api-request",
            "api-request-blob",
            "api-request-route",
            "artifact-autoreact-ledger",
            "artifact-comment-monitor",
            "atis-latch",
            "attribution-snapshot",
            "bridge-session",
            "content-replacement",
            "continued-in",
            "curious-sprout",
            "dev-mods",
            "ended-by-model",
            "file-history-delta",
            "file-history-snapshot",
            "fork-context-ref",
            "frame-link",
            "history-suppression",
            "hybrid-organization",
            "isolation-latch",
            "memory-mode",
            "mode",
            "observer-ref",
            "permission-mode",
            "session-owner",
            "tag",
            "tools-used",
            "worktree-state");

    /** The subtypes of {@code system} record whose content is boilerplate. */
    private static final Set<String> NOTICES = Set.of(
            "",
            "agents_killed",
            "api_metrics",
            "bridge_status",
            "cloud_session_status",
            "informational",
            "memory_saved",
            "microcompact_boundary",
            "model_consent_fallback",
            "model_fallback",
            "model_refusal_fallback",
            "model_refusal_no_fallback",
            "permission_retry",
            "scheduled_task_fire");

    @Override
    public String agent() {
        return ClaudeFiles.AGENT;
    }

    @Override
    public boolean isArchivedWhole(SourceName name) {
        return name.side();
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        return ClaudeFiles.identify(file);
    }

    @Override
    public boolean ignores(Path file) {
        return ClaudeFiles.holdsNoHistory(file);
    }

    @Override
    public List<LoggedPrompt> loggedPrompts(Path file, long offset) throws IOException {
        return LoggedPrompt.readLines(file, offset, line -> PromptHistory.prompt(line, file));
    }

    @Override
    public String rowId(SourceName source, Json record) {
        return "document";
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(ClaudeAdapter::isOwnRecord) ? sample.name(this, SourceName.Format.LINES) : null;
    }

    private static boolean isOwnRecord(Json record) {
        return record.get("sessionId").isString()
                && record.get("type").isString()
                && (record.get("uuid").isString() || record.get("message").isObject());
    }

    @Override
    public String writerOf(Json record) {
        return record.text("sessionId");
    }

    @Override
    public Map<String, Tokens> lifetimeTokens(Home home) {
        return Costs.lifetime(ClaudeFiles.folder(home).resolve("stats-cache.json"));
    }

    @Override
    public SkippedFields skippedFields() {
        return SKIPPED;
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        String file = record.source().name();
        events.at(Timestamps.parse(json.get("timestamp")));
        if (file.endsWith(ClaudeFiles.TITLE_FILE)) {
            events.title(
                    json.text("customTitle"), json.get("by").is("user") ? Title.Origin.CHOSEN : Title.Origin.GENERATED);
        } else if (file.endsWith(ClaudeFiles.META_SUFFIX)) {
            events.title(json.text("description"), Title.Origin.GENERATED);
        } else if (file.endsWith(ClaudeFiles.MODEL_CALLS)) {
            modelCall(json.get("attachment"), events);
        } else if (file.endsWith("/" + ClaudeFiles.JOURNAL)) {
            events.unpaired(
                    Role.TOOL_RESULT, ToolUse.of("Workflow", ToolKind.AGENT), new Event.Text(file, PlainText.of(json)));
        } else {
            describeSession(record, events);
            transcriptRecord(record, state, events);
        }
    }

    private static void transcriptRecord(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        String type = json.text("type");
        Rewinds.follow(json, state);
        switch (type) {
            case "user", "assistant" -> {
                events.add(new Event.LastRecord(json.text("uuid")));
                Costs.noteFork(json, state);
                Message.of(record).read(state, events);
            }
            case "cost-state" -> Costs.runningTotal(json, state, events);
            case "progress" -> Message.inProgress(record).ifPresent(message -> message.read(state, events));
            case "attachment" -> attachment(record, state, events);
            case "system" -> system(json, state, events);
            case "queue-operation" -> new PromptQueue(state).operation(record, events);
            case "last-prompt" -> new PromptQueue(state).lastPrompt(record, events);
            case "call-started" -> Tools.started(json, state, events);
            case "pr-link" ->
                events.unpaired(
                        Role.TOOL_RESULT, ToolUse.of("pr-link", null), new Event.Text("pr-link", json.text("prUrl")));
            case "api-request-shape" -> events.injected(PlainText.ofStrings(json.get("shape")));
            case "custom-title" -> events.title(json.text("customTitle"), Title.Origin.CHOSEN);
            case "ai-title" -> events.title(json.text("aiTitle"), Title.Origin.GENERATED);
            case "agent-name" -> events.title(json.text("agentName"), Title.Origin.FIRST_PROMPT);
            case "summary" -> events.add(new Event.TitleByLastRecord(json.text("leafUuid"), json.text("summary")));
            case "relocated" -> events.movedTo(json.text("relocatedCwd"));
            default -> {
                if (!BOOKKEEPING.contains(type)) {
                    events.unknown(type);
                }
            }
        }
    }

    private static void describeSession(RawRecord record, EventCollector events) {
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
        if (isTeammate(json)) {
            events.kind(SessionKind.SUBAGENT);
        } else if (json.get("entrypoint").exists()) {
            events.kind(json.text("entrypoint").startsWith("sdk") ? SessionKind.SCRIPTED : SessionKind.INTERACTIVE);
        }
        // Records copied into a fork name their original session in one of these fields.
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

    /** A member of an agent team runs as a session of its own, which the lead opens with a message. */
    private static boolean isTeammate(Json json) {
        return (json.get("teamName").exists()
                        && json.get("agentName").exists()
                        && !json.get("agentName").is("team-lead"))
                || (json.text("parentUuid").isEmpty()
                        && Markup.opensWith(json.get("message").text("content"), "teammate-message"));
    }

    private static void attachment(RawRecord record, AdapterState state, EventCollector events) {
        Json attachment = record.json().get("attachment");
        if (!attachment.get("type").is("queued_command")) {
            events.injected(PlainText.ofStrings(withoutIds(attachment)));
            return;
        }
        String text = PlainText.ofParts(attachment.get("prompt"));
        new PromptQueue(state)
                .delivered(text, events, out -> new Prompt(Message.of(record), state, out).read(text, attachment));
    }

    /** Without the id of the triggering call, a hook's repeated output is identical and becomes one entry. */
    private static Json withoutIds(Json attachment) {
        Map<String, Json> fields = attachment.fields();
        fields.remove("toolUseID");
        fields.remove("digests");
        return Json.object(fields);
    }

    private static void system(Json json, AdapterState state, EventCollector events) {
        String content = json.text("content");
        switch (json.text("subtype")) {
            case "away_summary" -> events.summary("recap", json.text("uuid"), content);
            case "compact_boundary" -> {
                events.add(new Event.Compacted());
                Rewinds.reset(state);
            }
            case "turn_duration", "file_snapshot" -> {}
            case "local_command" ->
                new PromptQueue(state)
                        .delivered(
                                content,
                                events,
                                out -> out.injected(UserText.slashCommand(
                                        content,
                                        command -> out.say(Role.USER, json.text("uuid"), command),
                                        state,
                                        out)));
            case "stop_hook_summary" ->
                events.injected(PlainText.ofStrings(
                        Json.array(List.of(json.get("hookInfos"), json.get("hookErrors"), json.get("stopReason")))));
            case "api_error" -> events.injected(PlainText.ofStrings(json.get("error")));
            default -> {
                if (NOTICES.contains(json.text("subtype"))) {
                    events.injected(content);
                } else {
                    events.unknown("system/" + json.text("subtype"));
                }
            }
        }
    }

    /** Counts the usage of a compaction request, which has no conversation text. */
    private static void modelCall(Json attachment, EventCollector events) {
        Json response = attachment.get("came");
        Costs.sideRequest(
                response.text("requestId"), attachment.get("sent").text("model"), response.get("usage"), events);
    }
}
