package dev.precedent.core.adapter.claude;

import dev.precedent.core.adapter.Commands;
import dev.precedent.core.adapter.Event;
import dev.precedent.core.adapter.Events;
import dev.precedent.core.adapter.Markup;
import dev.precedent.core.adapter.PlainText;
import dev.precedent.core.json.Json;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import java.util.List;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Claude Code's tool calls and their results. */
final class Tools {
    static final ToolUse SUBAGENT = ToolUse.of("Agent", ToolKind.AGENT);

    private static final String REFUSAL = "The user doesn't want to";
    private static final List<String> REASON_MARKERS = List.of("reason for the rejection:", "the user said:");
    private static final String AGENT_TRAILER = "agentId: ";

    private Tools() {}

    static void call(Json block, String session, Events events) {
        String name = block.text("name");
        Json input = block.get("input");
        ToolKind kind = kind(name);
        ToolUse tool = ToolUse.of(name, kind);
        Event.Text text = new Event.Text(block.text("id"), PlainText.ofArguments(input));
        if (kind == ToolKind.EDIT) {
            tool = tool.changing(List.of(
                    input.get("file_path").or(input.get("notebook_path")).text()));
        } else if (kind == ToolKind.SHELL) {
            tool = tool.running(Commands.of(input));
        } else if (kind == ToolKind.AGENT && input.get("prompt").isString()) {
            text = asTask(text, session, input.text("prompt"));
        }
        events.add(new Event.Called(tool, text));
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

    /** The subagent's last reply and the parent's result hold the same report. */
    static Event.Text asReport(Event.Text text, String agentId) {
        return text.copyOf("report of " + agentId, text.text());
    }

    static void result(Json block, Message message, Events events) {
        String callId = block.text("tool_use_id");
        String text = Markup.remove(PlainText.ofParts(block.get("content")), "system-reminder", events::injected);
        Outcome outcome = Outcome.of(!block.get("is_error").isTrue());
        if (text.startsWith(REFUSAL)) {
            refusal(callId, text, events);
        } else if (text.startsWith("Your questions have been answered") || text.startsWith("User has answered your")) {
            events.result(callId, "", outcome);
            events.say(Role.USER, callId, answers(text, details(message).get("answers")));
        } else if (text.startsWith("<persisted-output>")) {
            events.result(callId, longestPreview(text, details(message)), outcome);
        } else if (text.startsWith("Async agent launched")) {
            events.result(callId, "", null);
            events.injected(text);
        } else if (text.contains("\n" + AGENT_TRAILER)
                && (text.stripTrailing().endsWith("</usage>") || text.endsWith(")"))) {
            events.add(new Event.Returned(report(callId, text), outcome));
        } else {
            events.result(callId, text, outcome);
        }
    }

    static void serverResult(Json block, Events events) {
        Json content = block.get("content");
        boolean failed =
                content.text("type").endsWith("_error") || block.get("is_error").isTrue();
        String text = content.get("encrypted_content").exists() ? "" : PlainText.ofStrings(content);
        events.result(block.text("tool_use_id"), text, Outcome.of(!failed));
    }

    /** A background task has ended. The answer in it is often the only copy. */
    static void notification(String id, String text, Events events) {
        String answer = Markup.inside(text, "result");
        String status = Markup.wordAfter(text, "<status>");
        Outcome outcome = status.equals("completed") ? Outcome.OK : status.equals("failed") ? Outcome.ERROR : null;
        String summary = Markup.inside(text, "summary") + "\n" + Markup.inside(text, "event");
        Event.Text said = answer.isEmpty()
                ? new Event.Text(id, summary.isBlank() ? text : summary)
                : asReport(new Event.Text(id, answer), Markup.wordAfter(text, "<task-id>"));
        ToolUse tool = answer.isEmpty() ? ToolUse.of("task-notification", null) : SUBAGENT;
        events.unpaired(Role.TOOL_RESULT, tool.ended(outcome, List.of()), said);
        events.add(new Event.Ended(Markup.inside(text, "tool-use-id"), outcome, List.of()));
    }

    static void peerMessage(String id, String text, Events events) {
        events.unpaired(Role.TOOL_RESULT, ToolUse.of("SendMessage", ToolKind.AGENT), new Event.Text(id, text));
    }

    private static Json details(Message message) {
        return message.record().unpruned().get().get("toolUseResult");
    }

    private static void refusal(String callId, String text, Events events) {
        for (String marker : REASON_MARKERS) {
            int at = text.indexOf(marker);
            if (at >= 0) {
                events.result(callId, "The user refused this call.", Outcome.ERROR);
                String reason = text.substring(at + marker.length());
                events.say(Role.USER, callId, Markup.before(reason, "\nNote: The user's next message"));
                return;
            }
        }
        events.result(callId, "The user refused this call.", Outcome.ERROR);
    }

    /** Each answer with its question, without which "Yes" would mean nothing. */
    private static String answers(String text, Json answers) {
        if (!answers.isObject()) {
            return Markup.before(Markup.after(text, ": "), ". You can now continue");
        }
        StringJoiner lines = new StringJoiner("\n");
        new TreeMap<>(answers.fields()).forEach((question, answer) -> lines.add(question + " " + PlainText.of(answer)));
        return lines.toString();
    }

    /** The side file may be gone, and the record's own copy of the output is longer than the preview. */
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
        return asReport(new Event.Text(callId, report), Markup.wordAfter(text.substring(trailer), AGENT_TRAILER));
    }
}
