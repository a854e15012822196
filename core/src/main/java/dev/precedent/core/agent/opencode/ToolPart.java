package dev.precedent.core.agent.opencode;

import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a tool call and its result, from OpenCode 1 or 2. */
record ToolPart(String id, Json part, Content content, EventCollector events) {
    private static final Set<String> BUILT_IN =
            Set.of("todowrite", "todoread", "skill", "question", "invalid", "lsp", "batch", "plan_enter", "plan_exit");
    private static final Pattern SCRIPT_CALL = Pattern.compile("\\btools\\.([\\w.]+)\\(");
    private static final String REFUSAL = "The user rejected permission";
    private static final String DENIED_BY_RULE = "Permission denied: ";
    private static final String FEEDBACK = "with the following feedback:";

    void read() {
        Json state = part.get("state");
        String status = state.text("status");
        if (status.equals("pending") || status.equals("streaming")) {
            return;
        }
        String name = part.get("tool").or(part.get("name")).text();
        events.add(new Event.ToolCall(tool(name, state), content.text(id, PlainText.ofArguments(state.get("input")))));
        if (status.equals("completed") || status.equals("error")) {
            result(name, state);
        }
    }

    /** OpenCode 2 calls MCP tools from a script, so the call is labelled with the tool names in it. */
    private static ToolUse tool(String name, Json state) {
        ToolUse tool = ToolDescriptions.of(
                name, state.get("input"), name.contains("_") && !BUILT_IN.contains(name) ? ToolKind.MCP : null);
        return !name.equals("execute")
                ? tool
                : tool.withLabels(Stream.concat(
                                Stream.of(ToolKind.MCP.label()),
                                SCRIPT_CALL
                                        .matcher(state.get("input").text("code"))
                                        .results()
                                        .map(call -> call.group(1)))
                        .distinct()
                        .toList());
    }

    private void result(String name, Json state) {
        Json error = state.get("error");
        Json metadata = state.get("metadata");
        String problem = error.get("message").or(error).text();
        Map<String, String> answers = name.equals("question") ? answers(state) : Map.of();
        if (!answers.isEmpty()) {
            events.answered(id, answers);
        } else if (problem.startsWith(REFUSAL)) {
            refused(problem.contains(FEEDBACK) ? Markup.after(problem, FEEDBACK) : "");
        } else if (error.get("type").is("permission.rejected") && !problem.startsWith(DENIED_BY_RULE)) {
            refused(problem);
        } else {
            String output = (state.text("output") + PlainText.ofParts(state.get("content")) + "\n" + problem).strip();
            String report = name.equals("task")
                    ? Markup.inside(output, "task_result")
                    : Markup.opensWith(output, "subagent") ? Markup.content(output) : "";
            Event.Text text = report.isEmpty()
                    ? content.text(id, output)
                    : content.text(id, report)
                            .asReport(metadata.get("sessionId")
                                    .or(metadata.get("sessionID"))
                                    .text());
            // Failed commands and calls with invalid arguments are "completed" too.
            boolean succeeded = state.get("status").is("completed")
                    && metadata.number("exit") == 0
                    && !metadata.get("timeout").isTrue()
                    && !metadata.get("error").isTrue()
                    && !name.equals("invalid");
            events.add(new Event.ToolResult(text, metadata.get("status").is("running") ? null : Outcome.of(succeeded)));
        }
    }

    /** One refusal ends all the calls of a message and repeats its reason in each, so the id is the row's. */
    private void refused(String reason) {
        events.refused(id, "");
        events.say(Role.USER, content.text(content.record().json().text("id") + " refusal", reason));
    }

    private static Map<String, String> answers(Json state) {
        List<Json> questions = state.get("input").get("questions").items();
        List<Json> given = state.get("metadata").get("answers").items();
        Map<String, String> answers = new LinkedHashMap<>();
        for (int i = 0; i < given.size(); i++) {
            answers.merge(
                    i < questions.size() ? questions.get(i).text("question") : "",
                    PlainText.of(given.get(i)),
                    (one, other) -> one + "\n" + other);
        }
        String output = state.text("output") + PlainText.ofParts(state.get("content"));
        if (answers.isEmpty() && output.startsWith("User has answered your questions")) {
            answers.put("", Markup.before(Markup.after(output, ": "), ". You can now continue"));
        }
        return answers;
    }
}
