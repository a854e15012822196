package dev.precedent.core.agent.opencode;

import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.stream.Stream;

/** Reads OpenCode 2 messages, each one row with all its parts. */
final class V2Messages {
    private static final String TASK = "You are a subagent spawned by another session.\n";

    /** The ids of the {@code !} commands so far. The next prompt repeats each. */
    private static final String SHELLS = "shells";

    private V2Messages() {}

    static void read(Json row, Content content, EventCollector events) {
        String id = row.text("id");
        Json data = row.get("data");
        String kind = row.get("kind").exists() ? row.text("kind") : kindOf(data);
        switch (kind) {
            case "user" -> {
                content.prompt(
                        id,
                        data.text("text").startsWith(TASK) ? Markup.after(data.text("text"), TASK) : data.text("text"));
                data.get("skills").items().forEach(skill -> events.injected(skill.text("text")));
            }
            case "assistant" -> {
                content.message(data);
                List<Json> parts = data.get("content").items();
                for (int i = 0; i < parts.size(); i++) {
                    content.part(id + " " + i, parts.get(i), kind);
                }
            }
            case "shell" -> shell(id, data, content, events);
            case "compaction" -> {
                content.message(data);
                if (!data.get("status").is("running") && !data.get("status").is("failed")) {
                    events.add(new Event.Message(
                            Role.SUMMARY, "compaction", null, content.text(id, data.text("summary"))));
                    events.add(new Event.Compacted());
                }
            }
            case "synthetic" -> synthetic(id, data, content, events);
            case "system", "skill" -> events.injected(data.text("text"));
            case "model-switched" -> events.usingModel(data.get("model").text("id"));
            case "idle", "agent-switched", "location-switched" -> {}
            default -> events.unknown("session_message/" + kind, data);
        }
    }

    /** Infers the kind of a row that Precedent's first release archived without one. */
    private static String kindOf(Json data) {
        if (data.get("text").exists()) {
            return Stream.of("description", "metadata", "skill")
                            .anyMatch(field -> data.get(field).exists())
                    ? "system"
                    : "user";
        }
        return data.get("content").isArray()
                ? "assistant"
                : data.get("command").exists() ? "shell" : data.get("summary").exists() ? "compaction" : "idle";
    }

    /** Reads a {@code !} command. */
    private static void shell(String id, Json data, Content content, EventCollector events) {
        String command = data.text("command");
        content.state().put(SHELLS, data.text("shellID"), "seen");
        events.add(new Event.ToolCall(
                ToolUse.of("shell", ToolKind.SHELL).withCommand(command), content.text(id, command)));
        if (!data.get("status").is("running")) {
            Outcome outcome = data.get("exit").isNumber()
                    ? Outcome.of(data.number("exit") == 0)
                    : data.get("status").exists() ? Outcome.ERROR : null;
            events.add(new Event.ToolResult(
                    content.text(
                            id,
                            data.get("output")
                                    .get("output")
                                    .or(data.get("output"))
                                    .text()),
                    outcome));
        }
    }

    /** A synthetic message is the only record of a background task's result. */
    private static void synthetic(String id, Json data, Content content, EventCollector events) {
        Json metadata = data.get("metadata");
        String text = data.text("text");
        // The opening tag may quote a command, with any character in it.
        Event.Text report = content.text(
                id,
                Markup.opensWith(text, "shell", "subagent") ? Markup.before(Markup.after(text, "\">\n"), "</") : text);
        if (metadata.get("source").is("subagent")) {
            events.unpaired(
                    Role.TOOL_RESULT,
                    ToolUse.of("subagent", ToolKind.AGENT),
                    report.asReport(metadata.text("childID")));
        } else if (!metadata.get("source").is("shell")) {
            events.injected(text);
        } else if (content.state().get(SHELLS, metadata.text("shellID")).isEmpty()) {
            Outcome outcome = metadata.get("exit").isNumber() ? Outcome.of(metadata.number("exit") == 0) : null;
            events.unpaired(
                    Role.TOOL_RESULT, ToolUse.of("shell", ToolKind.SHELL).withOutcome(outcome, List.of()), report);
        }
    }
}
