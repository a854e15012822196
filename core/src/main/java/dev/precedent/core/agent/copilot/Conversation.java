package dev.precedent.core.agent.copilot;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.DuplicateRecords;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.List;

/**
 * Reads the prompts, replies and calls of one event. A subagent's task and report each appear twice in a file, so they
 * are collapsed by text within that file.
 */
record Conversation(RawRecord record, String id, boolean subagent, AdapterState state, EventCollector events) {
    static final List<String> MACHINE_TAGS = List.of(
            "skill-context",
            "current_datetime",
            "tools_changed_notice",
            "tagged_files",
            "user_shell_command_output",
            "scheduled-task",
            "mode_changed_notice",
            "working_directory_changed",
            "additional_directories_changed",
            "github_references",
            "extension_context",
            "todo_status",
            "invoked_skills",
            "autopilot_objective",
            "context_window_reminder",
            "reminder");

    private static final String CANNOT_ASK = "cannot ask";
    private static final String PROMPTS = "prompts";
    private static final List<String> MACHINE_PREFIXES = List.of(
            "You have not yet marked the task as complete",
            "This is an internal autopilot control message",
            "[Scheduled prompt #");
    private static final String DELEGATIONS = "delegations";
    private static final String QUESTIONS = "questions";
    private static final String COMPLETIONS = "completions";
    private static final String FEEDBACK = "User feedback:";

    /** How many characters from the end of a command's output its exit code may be. */
    private static final int EXIT_CODE_WITHIN = 60;

    /** No field says that a program started the session, but the system prompt shows whether a person can be asked. */
    void systemPrompt(String text) {
        events.injected(text);
        if (!subagent && text.contains("You are running in non-interactive mode")) {
            events.kind(SessionKind.SCRIPTED);
        } else if (!subagent && !text.contains("ask_user")) {
            state.set(CANNOT_ASK, "yes");
        }
    }

    /** Editors cannot ask either, but there a session has more than one prompt. */
    void shutdown() {
        if (!state.get(CANNOT_ASK).isEmpty() && state.number(PROMPTS) == 1) {
            events.kind(SessionKind.SCRIPTED);
        }
    }

    void prompt(Json data) {
        String content = data.text("content");
        String source = data.text("source");
        boolean typed = (source.isEmpty()
                        || source.equals("user")
                        || source.startsWith("command-")
                        || source.equals("autopilot-objective"))
                && !data.get("isAutopilotContinuation").isTrue()
                && !MachineText.opensWith(content, MACHINE_PREFIXES);
        if (typed || (subagent && source.startsWith("agent"))) {
            Event.Text text = new Event.Text(id, MachineText.strip(content, MACHINE_TAGS, events));
            state.set(PROMPTS, state.number(PROMPTS) + (subagent ? 0 : 1));
            events.prompt(subagent ? text.copyOf(file(), text.text()) : text, subagent);
        } else if (source.startsWith("agent-")) {
            events.unpaired(Role.TOOL_RESULT, ToolUse.of("write_agent", ToolKind.AGENT), new Event.Text(id, content));
        } else {
            events.injected(content);
        }
    }

    void reply(Json data) {
        events.usingModel(data.text("model"));
        events.say(Role.THINKING, id, data.text("reasoningText"));
        say(data.text("content"));
        for (Json request : data.get("toolRequests").items()) {
            duplicates("calls").originalById(request.text("toolCallId"), events);
            call(request, request.text("name"), events);
        }
    }

    private void say(String words) {
        Event.Text text = new Event.Text(id, words);
        duplicates("summaries").original(List.of(words), events);
        events.say(Role.ASSISTANT, subagent ? text.copyOf(file(), words) : text);
    }

    /** Usually duplicates a call in a reply, but a {@code !} command has no reply. */
    void started(Json data) {
        String callId = data.text("toolCallId");
        if (state.get(COMPLETIONS, callId).isEmpty()) {
            duplicates("calls").copyById(callId, events, out -> call(data, data.text("toolName"), out));
        }
    }

    private void call(Json request, String name, EventCollector target) {
        String callId = request.text("toolCallId");
        Json arguments = request.get("arguments");
        // In autopilot, this call is how the model gives its final answer.
        if (name.equals("task_complete") && !arguments.text("summary").isBlank()) {
            state.put(COMPLETIONS, callId, name);
            say(arguments.text("summary"));
            return;
        }
        ToolUse tool = ToolDescriptions.of(
                name,
                arguments,
                name.contains("-") || request.get("mcpServerName").exists() ? ToolKind.MCP : null);
        Event.Text text = new Event.Text(callId, PlainText.ofArguments(arguments));
        target.add(new Event.ToolCall(
                tool, arguments.get("prompt").isString() ? text.copyOf(file(), arguments.text("prompt")) : text));
        if (tool.is(ToolKind.AGENT)) {
            state.put(DELEGATIONS, callId, name);
        } else if (name.equals("ask_user")) {
            state.put(QUESTIONS, callId, name);
        }
    }

    void summaryCopy(String summary) {
        duplicates("summaries").copy(record.line(), summary, events, out -> out.say(Role.ASSISTANT, id, summary));
    }

    void result(Json data) {
        String callId = data.text("toolCallId");
        Json error = data.get("error");
        String output = data.get("result").text("content") + "\n"
                + PlainText.of(error.get("message").or(error));
        // A failed command has success: true. Older versions give its exit code only in the text.
        Json code = data.get("shellExecution").get("exitCode");
        String codeInText =
                Markup.wordAfter(output.substring(Math.max(0, output.length() - EXIT_CODE_WITHIN)), "with exit code ");
        boolean failed = data.get("success").isFalse()
                || (code.isNumber() ? code.number() != 0 : !codeInText.isEmpty() && !codeInText.equals("0"));
        if (!state.remove(COMPLETIONS, callId).isEmpty() && !failed) {
            return;
        }
        boolean asked = !state.remove(QUESTIONS, callId).isEmpty();
        if (asked && (output.startsWith("User responded:") || output.startsWith("User selected:"))) {
            duplicates("answers").originalById(callId, events);
            events.result(callId, "", Outcome.OK);
            events.say(Role.USER, id, Markup.after(output, ":"));
        } else if (data.get("success").isFalse() && output.stripLeading().startsWith("The user rejected")) {
            String reason = output.contains(FEEDBACK) ? Markup.after(output, FEEDBACK) : "";
            if (!reason.isBlank()) {
                duplicates("answers").originalById(callId, events);
                duplicates("reasons").original(List.of(reason), events);
            }
            events.refused(callId, reason);
        } else {
            Event.Text text = new Event.Text(callId, output);
            boolean report = !state.remove(DELEGATIONS, callId).isEmpty();
            events.add(new Event.ToolResult(report ? text.copyOf(file(), output) : text, Outcome.of(!failed)));
        }
    }

    void answer(Json data) {
        Json response = data.get("response");
        if (!data.get("actor").is("host_automation")) {
            feedback(
                    data.text("toolCallId"),
                    PlainText.of(
                            response.get("answer").or(response.get("content")).or(response.get("feedback"))));
        }
    }

    /** The call's result usually repeats this text. */
    void feedback(String callId, String words) {
        if (callId.isEmpty()) {
            duplicates("reasons").copy(record.line(), words, events, out -> out.say(Role.USER, id, words));
        } else {
            duplicates("answers").copyById(callId, events, out -> out.say(Role.USER, "typed for " + callId, words));
        }
    }

    private DuplicateRecords duplicates(String kind) {
        return new DuplicateRecords(state, kind);
    }

    private String file() {
        return record.source().name();
    }
}
