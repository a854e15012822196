package dev.precedent.core.agent.claude;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.DuplicateRecords;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.ShellCalls;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads Claude Code's tool calls and results. */
final class Tools {
    static final ToolUse SUBAGENT = ToolUse.of("Agent", ToolKind.AGENT);

    private static final List<String> REFUSALS =
            List.of("The user doesn't want to", "Permission for this tool use was denied", "User rejected tool use");
    private static final List<String> REASON_MARKERS =
            List.of("reason for the rejection:", "the user said:", "The user said:");

    /** For records that lack the answers as fields. */
    private static final List<String> ANSWER_PREFIXES = List.of(
            "Your questions have been answered", "User has answered your", "The user answered:", "The user responded:");

    private static final String QUESTIONS = "questions";
    private static final String AGENT_TRAILER = "agentId: ";

    private Tools() {}

    static DuplicateRecords duplicates(AdapterState state) {
        return new DuplicateRecords(state, "calls");
    }

    /** A {@code call-started} record precedes the call's own record, which a crash may lose. */
    static void started(Json record, AdapterState state, EventCollector events) {
        Json block = Json.object(
                Map.of("id", record.get("toolUseId"), "name", record.get("name"), "input", record.get("input")));
        duplicates(state)
                .copyById(record.text("toolUseId"), events, out -> call(block, record.text("sessionId"), state, out));
    }

    static void call(Json block, String session, AdapterState state, EventCollector events) {
        String name = block.text("name");
        if (name.equals("AskUserQuestion")) {
            state.put(QUESTIONS, block.text("id"), name);
        }
        Json input = block.get("input");
        ToolKind kind = kind(name);
        ToolUse tool = ToolUse.of(name, kind);
        Event.Text text = new Event.Text(block.text("id"), PlainText.ofArguments(input));
        if (kind == ToolKind.EDIT) {
            tool = tool.withTargets(List.of(
                    input.get("file_path").or(input.get("notebook_path")).text()));
        } else if (kind == ToolKind.SHELL) {
            tool = tool.withCommand(ShellCalls.of(input));
        } else if (kind == ToolKind.AGENT && input.get("prompt").isString()) {
            text = asTask(text, session, input.text("prompt"));
        }
        events.add(new Event.ToolCall(tool, text));
    }

    private static @Nullable ToolKind kind(String name) {
        return switch (name) {
            case "Bash", "PowerShell", "BashOutput", "KillBash", "KillShell" -> ToolKind.SHELL;
            case "Edit", "MultiEdit", "Write", "NotebookEdit" -> ToolKind.EDIT;
            case "Read", "Grep", "Glob", "LS", "NotebookRead" -> ToolKind.READ;
            case "WebFetch", "WebSearch", "web_search", "web_fetch" -> ToolKind.WEB;
            case "Agent", "Task", "SendMessage" -> ToolKind.AGENT;
            default -> name.startsWith("mcp__") ? ToolKind.MCP : null;
        };
    }

    /** The parent's call and the subagent's first record hold the same task. */
    static Event.Text asTask(Event.Text text, String session, String task) {
        return text.copyOf("task for " + session, task);
    }

    static void result(Json block, Message message, AdapterState state, EventCollector events) {
        String callId = block.text("tool_use_id");
        String text = Markup.remove(PlainText.ofParts(block.get("content")), "system-reminder", events::injected);
        Outcome outcome = Outcome.of(!block.get("is_error").isTrue());
        Map<String, String> answers = answers(
                state.remove(QUESTIONS, callId).isEmpty() ? "" : text,
                message.json().get("toolUseResult"));
        String feedback = message.json().text("userFeedback");
        if (outcome == Outcome.ERROR && (!feedback.isBlank() || MachineText.opensWith(text, REFUSALS))) {
            events.refused(callId, feedback.isBlank() ? reason(text) : feedback);
        } else if (!answers.isEmpty()) {
            events.answered(callId, answers);
        } else if (text.startsWith("<persisted-output>")) {
            events.result(callId, longestPreview(text, details(message)), outcome);
        } else if (text.startsWith("Async agent launched")) {
            events.result(callId, "", null);
            events.injected(text);
        } else if (text.contains("\n" + AGENT_TRAILER)
                && (text.stripTrailing().endsWith("</usage>") || text.endsWith(")"))) {
            events.add(new Event.ToolResult(report(callId, text), outcome));
        } else {
            events.result(callId, text, outcome);
        }
    }

    static void serverResult(Json block, EventCollector events) {
        Json content = block.get("content");
        boolean failed =
                content.text("type").endsWith("_error") || block.get("is_error").isTrue();
        String text = content.get("encrypted_content").exists() ? "" : PlainText.ofStrings(content);
        events.result(block.text("tool_use_id"), text, Outcome.of(!failed));
    }

    /** Reads the end of a background task. This is often the only copy of its result. */
    static void notification(String id, String text, EventCollector events) {
        String answer = Markup.inside(text, "result");
        String status = Markup.wordAfter(text, "<status>");
        Outcome outcome = status.equals("completed") ? Outcome.OK : status.equals("failed") ? Outcome.ERROR : null;
        String summary = Markup.inside(text, "summary") + "\n" + Markup.inside(text, "event");
        Event.Text entry = answer.isEmpty()
                ? new Event.Text(id, summary.isBlank() ? text : summary)
                : new Event.Text(id, answer).asReport(Markup.wordAfter(text, "<task-id>"));
        ToolUse tool = answer.isEmpty() ? ToolUse.of("task-notification", null) : SUBAGENT;
        events.unpaired(Role.TOOL_RESULT, tool.withOutcome(outcome, List.of()), entry);
        events.add(new Event.CallUpdate(Markup.inside(text, "tool-use-id"), outcome, List.of()));
    }

    static void peerMessage(String id, String text, EventCollector events) {
        events.unpaired(Role.TOOL_RESULT, ToolUse.of("SendMessage", ToolKind.AGENT), new Event.Text(id, text));
    }

    private static Json details(Message message) {
        return message.record().full().get().get("toolUseResult");
    }

    private static String reason(String refusal) {
        return REASON_MARKERS.stream()
                .filter(refusal::contains)
                .findFirst()
                .map(marker -> Markup.before(Markup.after(refusal, marker), "\nNote: The user's next message"))
                .orElse("");
    }

    /** Keyed by question; empty for other results. An answer may be only a note or a free-form response.
     *
     * @param text the result of a question; empty for any other tool, whose wording shows nothing
     */
    private static Map<String, String> answers(String text, Json details) {
        Map<String, String> answers = new TreeMap<>();
        boolean asked =
                details.get("questions").isArray() || details.get("answers").isObject();
        if (asked) {
            details.get("answers")
                    .fields()
                    .forEach((question, answer) ->
                            answers.put(question, answer.is("(notes only)") ? "" : PlainText.of(answer)));
            details.get("annotations")
                    .fields()
                    .forEach((question, note) ->
                            answers.merge(question, note.text("notes"), (answer, notes) -> answer + " " + notes));
            answers.put("", details.text("response"));
            answers.values().removeIf(String::isBlank);
        }
        if (answers.isEmpty() && MachineText.opensWith(text, ANSWER_PREFIXES)) {
            answers.put(
                    "",
                    Markup.before(
                            Markup.before(Markup.after(text, ": "), ". You can now continue"),
                            ". Read the answers carefully"));
        }
        return answers;
    }

    /** The side file may be gone, and the record's {@code stdout} may be longer than the preview. */
    private static String longestPreview(String text, Json details) {
        String preview = Markup.inside(text, "persisted-output");
        String output = details.text("stdout");
        if (output.length() <= preview.length()) {
            return preview;
        }
        return preview.lines().findFirst().orElse("") + "\n" + output + "\n" + details.text("stderr");
    }

    private static Event.Text report(String callId, String text) {
        int trailer = text.lastIndexOf("\n" + AGENT_TRAILER);
        String report = text.substring(0, trailer);
        if (report.startsWith("[Subagent hand-back]")) {
            report = Markup.after(report, "The report follows:").replace("\n  ", "\n");
        }
        return new Event.Text(callId, report).asReport(Markup.wordAfter(text.substring(trailer), AGENT_TRAILER));
    }
}
