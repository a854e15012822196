package dev.precedent.core.agent.codex;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.Patches;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.ShellCalls;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads Codex's tool calls. Their status is always "completed", so outcomes come from later records. */
final class Calls {
    static final ToolUse SUBAGENT = ToolUse.of("agent_message", ToolKind.AGENT);

    private static final Pattern NESTED_TOOL = Pattern.compile("\\btools\\.(\\w+)\\(");
    private static final Pattern ONE_COMMAND =
            Pattern.compile("exec_command\\(\\{\\s*\"?cmd\"?:\\s*(\"(?:[^\"\\\\]++|\\\\.)*+\")");

    /** The id of the latest script, to which steps without a known call belong. */
    private static final String SCRIPT = "script";
    /** Maps an open call to the worst outcome of its steps so far. */
    private static final String STEPS = "steps";
    /** Maps a process or script that outlived its call to that call. */
    private static final String RUNNING = "running";
    /** Maps a polling call to its process. */
    private static final String POLLS = "polls";

    /** Maps an open call that asks the user to its questions. */
    private static final String QUESTIONS = "questions";

    private static final String HAS_CALLS = "has calls";

    private Calls() {}

    static void call(Json item, Turn turn, EventCollector events) {
        AdapterState state = turn.state();
        String id = callId(item);
        String name = name(item);
        Json raw = item.get("arguments").or(item.get("input")).or(item.get("action"));
        Json arguments = raw.isString() && raw.text().startsWith("{")
                ? JsonReader.parse(raw.text()).orElse(raw)
                : raw;
        String text = PlainText.ofArguments(arguments);
        ToolUse tool = ToolUse.of(name, kind(name));
        state.put(STEPS, id, "none");
        state.set(HAS_CALLS, "yes");
        if (name.equals("request_user_input")) {
            state.put(QUESTIONS, id, arguments.get("questions").toString());
        } else if (name.equals("create_goal")) {
            UserText.setByModel(arguments.text("objective"), state);
        }
        if (name.equals("exec")) {
            state.set(SCRIPT, id);
            tool = ShellCalls.inScript(tool.withLabels(nestedTools(text)), text);
            text = script(text);
        } else if (tool.is(ToolKind.SHELL)) {
            tool = tool.withCommand(ShellCalls.of(arguments));
        }
        List<String> patched =
                tool.is(ToolKind.EDIT) || text.startsWith("apply_patch") ? Patches.paths(text) : List.of();
        if (!patched.isEmpty()) {
            tool = tool.withTargets(patched.stream().map(turn::resolve).toList());
            tool = tool.is(ToolKind.EDIT) ? tool : tool.withLabels(List.of(ToolKind.EDIT.label()));
        }
        // A line of several words is a shell command, not an answer to a prompt.
        if (name.equals("write_stdin") && arguments.text("chars").matches("(?s)\\w\\S* .*\n")) {
            tool = tool.withCommand(arguments.text("chars"));
        }
        if (name.equals("write_stdin") || name.equals("wait")) {
            state.put(
                    POLLS,
                    id,
                    arguments.get("session_id").or(arguments.get("cell_id")).text());
        }
        events.call(id, tool, text);
    }

    static String callId(Json item) {
        return item.get("call_id").or(item.get("id")).text();
    }

    /** Whether the file has had a script so far. */
    static boolean hasScript(Turn turn) {
        return !turn.state().get(SCRIPT).isEmpty();
    }

    private static String name(Json item) {
        String name = item.get("name").exists() ? item.text("name") : "local_shell";
        String namespace = item.text("namespace");
        return namespace.startsWith("mcp__") ? namespace + (namespace.endsWith("__") ? "" : "__") + name : name;
    }

    private static @Nullable ToolKind kind(String name) {
        return switch (name) {
            case "exec_command", "write_stdin", "shell", "shell_command", "local_shell", "container.exec" ->
                ToolKind.SHELL;
            case "apply_patch" -> ToolKind.EDIT;
            case "view_image", "read_file", "list_dir", "grep_files" -> ToolKind.READ;
            case "web_search", "web__run" -> ToolKind.WEB;
            case "spawn_agent",
                    "wait_agent",
                    "send_message",
                    "send_input",
                    "followup_task",
                    "list_agents",
                    "interrupt_agent",
                    "close_agent" -> ToolKind.AGENT;
            default -> name.startsWith("mcp__") ? ToolKind.MCP : null;
        };
    }

    private static List<String> nestedTools(String script) {
        Set<String> labels = new LinkedHashSet<>();
        for (Matcher nested = NESTED_TOOL.matcher(script); nested.find(); ) {
            labels.add(nested.group(1));
            ToolKind kind = kind(nested.group(1));
            if (kind != null) {
                labels.add(kind.label());
            }
        }
        return List.copyOf(labels);
    }

    /** Moves a script's first command to the first line, which one-line views show. The rest is mostly boilerplate. */
    private static String script(String source) {
        Matcher command = ONE_COMMAND.matcher(source);
        if (!command.find()) {
            return PlainText.unescape(source);
        }
        String quoted = command.group(1);
        return PlainText.unescape(quoted.substring(1, quoted.length() - 1)) + "\n"
                + PlainText.unescape(source.substring(0, command.start(1)) + "…" + source.substring(command.end(1)));
    }

    /** Reads one finished step of a call: a command, a patch or an MCP request. */
    static void step(Json step, Turn turn, EventCollector events) {
        AdapterState state = turn.state();
        Outcome outcome = switch (step.text("type")) {
            case "CommandExecution", "exec_command_end", "FileChange", "McpToolCall" ->
                Outcome.of(step.number("exit_code") == 0
                        && !step.get("status").is("failed")
                        && !step.get("status").is("declined"));
            case "patch_apply_end" -> Outcome.of(step.get("success").isTrue());
            case "mcp_tool_call_end" ->
                Outcome.of(!step.get("result").get("Err").exists()
                        && !step.get("result").get("Ok").get("isError").isTrue());
            default -> null;
        };
        if (outcome == null) {
            return;
        }
        String stepId = callId(step);
        if (state.get(HAS_CALLS).isEmpty() && !step.text("source").startsWith("user")) {
            withoutCall(stepId, outcome, turn, events);
            return;
        }
        String id = state.get(STEPS, stepId).isEmpty() ? state.get(SCRIPT) : stepId;
        String worst = state.get(STEPS, id);
        if (!worst.isEmpty() && !worst.equals(Outcome.ERROR.name())) {
            state.put(STEPS, id, outcome.name());
        }
        if (!id.equals(stepId) && step.get("command").exists()) {
            events.add(new Event.CallCommand(id, ShellCalls.of(step)));
        }
        if (outcome == Outcome.OK && step.get("changes").isObject()) {
            events.add(new Event.CallUpdate(id, null, Patches.paths(step.get("changes"))));
        }
    }

    /** In a file that has only events, a step is the only record of its call. */
    private static void withoutCall(String id, Outcome outcome, Turn turn, EventCollector events) {
        Json payload = turn.record().full().get().get("payload");
        Json step = payload.get("item").or(payload);
        if (step.get("command").exists()) {
            events.command(id, "shell", ShellCalls.of(step));
        } else if (step.get("changes").isObject()) {
            events.call(
                    id,
                    ToolUse.of("apply_patch", ToolKind.EDIT).withTargets(Patches.paths(step.get("changes"))),
                    PlainText.of(step.get("changes")));
        } else {
            Json request = step.get("invocation").or(step);
            events.call(
                    id,
                    ToolUse.of("mcp__" + request.text("server") + "__" + request.text("tool"), ToolKind.MCP),
                    PlainText.ofArguments(request.get("arguments")));
        }
        events.result(
                id,
                PlainText.ofStrings(
                        step.get("aggregated_output").or(step.get("stdout")).or(step.get("result"))),
                outcome);
    }

    /** The item and its event have the same id and prompt, so they become one entry. */
    static void imageGeneration(Json item, EventCollector events) {
        events.unpaired(
                Role.TOOL_CALL,
                ToolUse.of("image_generation", null),
                new Event.Text(callId(item), item.text("revised_prompt")));
    }

    /** Keyed by question; empty for other output. */
    private static Map<String, String> answers(String questions, Json output) {
        Json raw = output.isObject()
                ? output
                : JsonReader.parse(PlainText.ofParts(output)).orElse(Json.MISSING);
        List<Json> asked = JsonReader.parse(questions).orElse(Json.MISSING).items();
        Map<String, String> answers = new LinkedHashMap<>();
        raw.get("answers")
                .fields()
                .forEach((id, answer) -> answers.put(
                        asked.stream()
                                .filter(question -> question.get("id").is(id))
                                .findFirst()
                                .map(question -> question.text("question"))
                                .orElse(id),
                        PlainText.of(answer.get("answers").or(answer)).replaceAll("(?m)^user_note: ", "")));
        return answers;
    }

    static void output(Json item, Turn turn, EventCollector events) {
        AdapterState state = turn.state();
        String id = callId(item);
        String questions = state.remove(QUESTIONS, id);
        Map<String, String> answers = questions.isEmpty() ? Map.of() : answers(questions, item.get("output"));
        if (!answers.isEmpty()) {
            state.remove(STEPS, id);
            events.answered(id, answers);
            return;
        }
        Output output = Output.of(item.get("output"));
        String polled = state.remove(POLLS, id);
        String origin = polled.isEmpty() ? id : state.get(RUNNING, polled);
        if (!output.running().isEmpty()) {
            state.put(RUNNING, output.running(), origin);
            events.result(id, output.text(), null);
            return;
        }
        String steps = state.remove(STEPS, id);
        String originSteps = state.remove(STEPS, origin);
        Outcome outcome = output.outcome();
        if (steps.equals(Outcome.ERROR.name()) || originSteps.equals(Outcome.ERROR.name())) {
            outcome = Outcome.ERROR;
        } else if (outcome == null && (steps.equals(Outcome.OK.name()) || originSteps.equals(Outcome.OK.name()))) {
            outcome = Outcome.OK;
        }
        events.result(id, output.text(), outcome);
        if (!polled.isEmpty()) {
            events.add(new Event.CallUpdate(state.remove(RUNNING, polled), outcome, List.of()));
        }
    }

    /** Reads the event of a subagent's or a client's tool, if the file has no calls that it could repeat. */
    static void otherEvent(Json event, Turn turn, EventCollector events) {
        if (turn.state().get(HAS_CALLS).isEmpty()) {
            events.unpaired(
                    Role.TOOL_RESULT,
                    ToolUse.of(event.get("tool").or(event.get("type")).text(), null),
                    new Event.Text(turn.idOfCopy(Role.TOOL_RESULT), PlainText.ofStrings(event)));
        }
    }

    /** Reads a {@code !} command, which is recorded with its result. */
    static void shellEscape(String id, String text, EventCollector events) {
        Output output = Output.of(Json.of(Markup.inside(text, "result")));
        events.command(id, "shell", Markup.inside(text, "command"));
        events.result(id, output.text(), output.outcome());
    }
}
