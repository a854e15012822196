package dev.precedent.core.adapter.copilot;

import dev.precedent.core.adapter.Adapter;
import dev.precedent.core.adapter.Event;
import dev.precedent.core.adapter.Events;
import dev.precedent.core.adapter.Extraction;
import dev.precedent.core.adapter.FileNames;
import dev.precedent.core.adapter.Home;
import dev.precedent.core.adapter.Markup;
import dev.precedent.core.adapter.PlainText;
import dev.precedent.core.adapter.RawRecord;
import dev.precedent.core.adapter.State;
import dev.precedent.core.adapter.Timestamps;
import dev.precedent.core.adapter.Tooling;
import dev.precedent.core.json.Json;
import dev.precedent.core.json.Pruning;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds Copilot CLI's sessions and reads their events. */
public final class CopilotAdapter implements Adapter {
    private static final String AGENT = "copilot";
    private static final String WORKSPACE = "workspace.yaml";
    private static final String DELEGATIONS = "delegations";
    private static final String BY_RESPONSE = "counts by response";

    private static final Pruning PRUNING = Pruning.of(
            "data.transformedContent",
            "data.toolTelemetry",
            "data.reasoningOpaque",
            "data.encryptedContent",
            "data.messages",
            "data.input",
            "data.result.detailedContent");
    private static final List<String> BOOKKEEPING = List.of(
            "tool.execution_start",
            "model.",
            "subagent.",
            "assistant.turn_",
            "hook.",
            "permission.",
            "abort",
            "session.info",
            "session.permissions_changed",
            "session.compaction_start",
            "session.mode_changed",
            "session.plan_changed");

    @Override
    public String agent() {
        return AGENT;
    }

    @Override
    public List<Path> roots(Home home) {
        return List.of(home.resolve("COPILOT_HOME", ".copilot").resolve("session-state"));
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
        String folder = FileNames.name(file, 1);
        if (name.equals(WORKSPACE) && FileNames.name(file, 2).equals("session-state")) {
            return SourceName.sideFile(AGENT, folder + "/" + name, folder, SourceName.Layout.SNAPSHOT);
        }
        if (name.equals("events.jsonl")) {
            return SourceName.transcript(AGENT, folder + "/" + name, folder, SourceName.Layout.LINES);
        }
        return name.endsWith(".jsonl") && folder.equals("session-state")
                ? SourceName.transcript(AGENT, name, FileNames.stem(name), SourceName.Layout.LINES)
                : null;
    }

    @Override
    public boolean recognisesRecord(Json record) {
        return (record.get("type").is("session.start") || record.get("type").is("user.message"))
                && record.get("data").isObject();
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("copilot", "--resume", id);
    }

    @Override
    public String sessionVariable() {
        return "COPILOT_AGENT_SESSION_ID";
    }

    @Override
    public Pruning pruning() {
        return PRUNING;
    }

    /** The file is a flat map. A value that spans lines is indented under its name. */
    @Override
    public void extract(Path file, SourceName name, Extraction extraction) throws IOException {
        Map<String, Json> fields = new LinkedHashMap<>();
        for (String field : Extraction.text(file).split("\\R(?=\\w+:)", -1)) {
            int colon = field.indexOf(':');
            String value = field.substring(colon + 1)
                    .strip()
                    .replaceFirst("^[|>][+-]?\\s", "")
                    .replaceAll("\\s*\\R\\s*", " ")
                    .strip();
            if (value.length() > 1
                    && (value.startsWith("\"") || value.startsWith("'"))
                    && value.endsWith(value.substring(0, 1))) {
                String inner = value.substring(1, value.length() - 1);
                value = value.startsWith("'") ? inner.replace("''", "'") : PlainText.unescape(inner);
            }
            fields.put(field.substring(0, Math.max(0, colon)), Json.of(value));
        }
        extraction.add(name, Json.object(fields));
    }

    @Override
    public void read(RawRecord record, State state, Events events) {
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
        switch (type) {
            case "session.start", "session.resume", "session.context_changed" -> describe(data, events);
            case "session.model_change" -> events.usingModel(subagent ? "" : data.text("newModel"));
            case "user.message" -> {
                Event.Text text =
                        new Event.Text(id, Markup.remove(data.text("content"), "skill-context", events::injected));
                events.prompt(subagent ? text.copyOf(record.source().name(), text.text()) : text, subagent);
            }
            case "assistant.message" ->
                reply(id, data, subagent, record.source().name(), state, events);
            case "assistant.reasoning" -> events.say(Role.THINKING, id, data.text("content"));
            case "tool.execution_complete" -> result(id, data, record.source().name(), state, events);
            case "system.message", "system.notification", "skill.invoked" -> events.injected(data.text("content"));
            case "session.error", "session.warning" -> events.injected(data.text("message"));
            case "session.compaction_complete" -> {
                events.summary("compaction", id, data.text("summaryContent"));
                events.add(new Event.Compacted());
                events.usedInAll(id, "", tokens(data.get("compactionTokensUsed")), Json.MISSING);
            }
            case "session.usage_record" -> {
                state.set(BY_RESPONSE, "yes");
                events.add(new Event.Used(
                        id,
                        tokens(data.get("usage")),
                        null,
                        data.get("usage").get("model").or(data.get("model")).text(),
                        true));
            }
            case "session.shutdown" -> totals(record.source().name(), data, state, events);
            default -> {
                if (BOOKKEEPING.stream().noneMatch(type::startsWith)) {
                    events.unknown(type);
                }
            }
        }
    }

    private static void describe(Json data, Events events) {
        Json context = data.get("context").or(data);
        events.session(data.text("sessionId"));
        events.project(context.text("cwd"));
        events.onBranch(context.text("branch"));
        events.usingModel(data.text("selectedModel"));
    }

    /** A subagent's task and report stand twice in one file, so within that file equal words are copies. */
    private static void reply(String id, Json data, boolean subagent, String file, State state, Events events) {
        events.usingModel(data.text("model"));
        events.say(Role.THINKING, id, data.text("reasoningText"));
        Event.Text text = new Event.Text(id, data.text("content"));
        events.say(Role.ASSISTANT, subagent ? text.copyOf(file, text.text()) : text);
        for (Json request : data.get("toolRequests").items()) {
            String name = request.text("name");
            Json arguments = request.get("arguments");
            ToolUse tool = Tooling.of(
                    name,
                    arguments,
                    name.contains("-") || request.get("mcpServerName").exists() ? ToolKind.MCP : null);
            Event.Text call = new Event.Text(request.text("toolCallId"), PlainText.ofArguments(arguments));
            events.add(new Event.Called(
                    tool, arguments.get("prompt").isString() ? call.copyOf(file, arguments.text("prompt")) : call));
            if (tool.is(ToolKind.AGENT)) {
                state.put(DELEGATIONS, call.id(), name);
            }
        }
    }

    private static void result(String id, Json data, String file, State state, Events events) {
        Json error = data.get("error");
        String output = data.get("result").text("content") + "\n"
                + PlainText.of(error.get("message").or(error));
        // A failed command has success: true. Older versions give its exit code only in the text.
        Json code = data.get("shellExecution").get("exitCode");
        String written = Markup.wordAfter(output.substring(Math.max(0, output.length() - 60)), "with exit code ");
        boolean failed = data.get("success").isFalse()
                || (code.isNumber() ? code.number() != 0 : !written.isEmpty() && !written.equals("0"));
        Event.Text text = new Event.Text(data.text("toolCallId"), output);
        if (output.startsWith("User responded: ") || output.startsWith("User selected: ")) {
            events.result(text.id(), "", Outcome.OK);
            events.say(Role.USER, id, Markup.after(output, ": "));
        } else {
            boolean report = !state.remove(DELEGATIONS, text.id()).isEmpty();
            events.add(new Event.Returned(report ? text.copyOf(file, output) : text, Outcome.of(!failed)));
        }
    }

    /** Older files count tokens only at shutdown, cumulatively, so the last count for a model stands. */
    private static void totals(String file, Json data, State state, Events events) {
        if (state.get(BY_RESPONSE).isEmpty()) {
            data.get("modelMetrics")
                    .fields()
                    .forEach((model, metrics) ->
                            events.usedInAll(file + " " + model, model, tokens(metrics.get("usage")), Json.MISSING));
        }
    }

    private static Tokens tokens(Json usage) {
        long read = usage.number("cacheReadTokens");
        long written = usage.number("cacheWriteTokens");
        return new Tokens(
                Math.max(0, usage.number("inputTokens") - read - written),
                usage.number("outputTokens"),
                read,
                written,
                usage.number("reasoningTokens"));
    }
}
