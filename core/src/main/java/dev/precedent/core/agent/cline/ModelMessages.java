package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the messages that a task exchanged with the model, in which calls are XML or blocks, and results often plain text. */
final class ModelMessages {
    private static final String OPEN_CALL = "open call";
    private static final Pattern FOLDER =
            Pattern.compile("(?m)^# Current (?:Working|Workspace) Directory \\((.+)\\) Files");
    private static final Pattern RESULT = Pattern.compile("(?s)\\[([a-z_]+)\\b.{0,2000}?] Result:\\s*");
    private static final Pattern TYPED = Pattern.compile("(?s)<(task|feedback|user_message|answer)>(.*?)</\\1>");
    private static final Pattern CALL = Pattern.compile("(?s)(?<![^\\n])<([a-z]+(?:_[a-z]+)+|thinking)>(.*?)</\\1>");
    private static final Pattern ARGUMENT = Pattern.compile("(?s)<(\\w+)>\\n?(.*?)\\n?</\\1>");
    private static final Pattern FAILURE = Pattern.compile(
            "\\s*(?:The tool execution failed|The user denied|Unable to apply diff|Skipping tool|Task was interrupted|<error|\\{\"status\":\"(?:error|denied))");
    private static final Pattern CONTEXT = Pattern.compile(
            "\\s*(?:<environment_details>|# task_progress|# TODO LIST|\\[TASK RESUMPTION]|New instructions for task continuation)");

    private ModelMessages() {}

    /** Empty if the message does not name it. */
    static String workingFolder(Json message) {
        return FOLDER.matcher(environment(message))
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse("");
    }

    static String model(Json message) {
        return Markup.inside(Markup.before(environment(message), "</model>"), "model")
                .lines()
                .findFirst()
                .orElse("");
    }

    private static String environment(Json message) {
        return Markup.inside(PlainText.ofParts(message.get("content")), "environment_details");
    }

    /** Each result has a {@code tool}, a {@code text} and perhaps an {@code id}. */
    static List<Json> resultsIn(Json message) {
        List<Json> results = new ArrayList<>();
        boolean continues = false;
        for (Json block :
                message.get("content").isArray() ? message.get("content").items() : List.of(message.get("content"))) {
            boolean typed = block.get("type").is("tool_result");
            String text = PlainText.ofParts(typed ? block.get("content") : block);
            Matcher header = RESULT.matcher(text);
            boolean headed = header.lookingAt();
            if (typed || headed) {
                results.add(Json.MISSING
                        .with("tool", Json.of(headed ? header.group(1) : ""))
                        .with("id", block.get("tool_use_id"))
                        .with("failed", block.get("is_error"))
                        .with("text", Json.of(headed ? text.substring(header.end()) : text)));
                continues = !typed;
            } else if (continues && !CONTEXT.matcher(text).lookingAt()) {
                Json last = results.removeLast();
                results.add(last.with("text", Json.of((last.text("text") + "\n" + text).strip())));
            } else {
                continues = false;
            }
        }
        return results;
    }

    /** Reads a result that {@link TaskTimeline} has paired with a displayed call. */
    static void result(Row row, MessageEvents message, AdapterState state, EventCollector events) {
        Json result = row.data();
        events.usingModel(result.text("model"));
        if (!result.text(TaskTimeline.CALL).isEmpty()) {
            String callId = row.session() + " " + result.text(TaskTimeline.CALL);
            DisplayedMessages.retractOutput(callId, state, events);
            addResult(callId, result, message);
        } else if (!DisplayedMessages.isAnswerTool(result.text("tool"))) {
            events.unpaired(
                    Role.TOOL_RESULT,
                    ToolDescriptions.of(result.text("tool"), Json.MISSING),
                    new Event.Text(row.key(), withoutTyped(result.text("text"))));
        }
    }

    private static void addResult(String callId, Json result, MessageEvents message) {
        message.result(
                callId,
                withoutTyped(result.text("text")),
                result.get("failed").isTrue()
                        || FAILURE.matcher(result.text("text")).lookingAt());
    }

    private static String withoutTyped(String text) {
        return isAnswer(text) ? TYPED.matcher(text).replaceAll("") : text;
    }

    /** A file that was read may have the same tags. */
    private static boolean isAnswer(String text) {
        return text.matches("(?s)\\s*(?:The user |<(?:feedback|user_message|answer)>).*");
    }

    /** Reads a whole message, for a task that has no other file. */
    static void read(Row row, MessageEvents message, AdapterState state, EventCollector events) {
        Json data = row.data();
        if (data.get("isSummary").isTrue()) {
            message.compaction(PlainText.ofParts(data.get("content")));
        } else if (data.get("role").is("assistant")) {
            message.blocks(data.get("content"), text -> reply(row.key(), text, message, state));
        } else if (data.get("role").is("user")) {
            user(data, message, state, events);
        } else if (!data.get("type").is("reasoning")) {
            events.unknown(data.text("role"));
        }
    }

    private static void user(Json data, MessageEvents message, AdapterState state, EventCollector events) {
        events.usingModel(model(data));
        List<Json> results = resultsIn(data);
        for (Json result : results) {
            addResult(result.get("id").or(Json.of(state.get(OPEN_CALL))).text(), result, message);
            TYPED.matcher(isAnswer(result.text("text")) ? result.text("text") : "")
                    .results()
                    .forEach(typed -> message.prompt(typed.group(2)));
        }
        for (Json block : data.get("content").isArray() ? data.get("content").items() : List.of(data.get("content"))) {
            String text = PlainText.ofParts(block);
            if (results.isEmpty() || CONTEXT.matcher(text).lookingAt()) {
                TYPED.matcher(Markup.opensWith(text, "environment_details") ? "" : text)
                        .results()
                        .forEach(typed -> message.prompt(typed.group(2)));
                events.injected(TYPED.matcher(text).replaceAll(""));
            }
        }
    }

    private static void reply(String id, String text, MessageEvents message, AdapterState state) {
        int copied = 0;
        for (MatchResult element : CALL.matcher(text).results().toList()) {
            message.reply(text.substring(copied, element.start()));
            copied = element.end();
            Json arguments = arguments(element.group(2));
            if (element.group(1).equals("thinking")) {
                message.thinking(element.group(2));
            } else if (DisplayedMessages.isAnswerTool(element.group(1))) {
                message.reply(arguments
                        .any("result", "question", "response")
                        .or(Json.of(element.group(2)))
                        .text());
                state.set(OPEN_CALL, "");
            } else {
                state.set(OPEN_CALL, id + " " + element.start());
                message.call(state.get(OPEN_CALL), element.group(1), arguments.or(Json.of(element.group(2))));
            }
        }
        message.reply(text.substring(copied));
    }

    /** Roo nests a file's arguments in {@code args} and {@code file}. Those of the first file are read by name. */
    private static Json arguments(String xml) {
        Json arguments = Json.MISSING;
        for (MatchResult argument : ARGUMENT.matcher(xml).results().toList()) {
            arguments = arguments.with(argument.group(1), Json.of(argument.group(2)));
        }
        Matcher path = Pattern.compile("<path>(.*?)</path>").matcher(arguments.text("args"));
        return path.find() ? arguments.with("path", Json.of(path.group(1))) : arguments;
    }
}
