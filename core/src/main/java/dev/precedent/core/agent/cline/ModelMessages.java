package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the messages that a task exchanged with the model, if it has no other file. Calls are XML or blocks. */
final class ModelMessages {
    private static final String OPEN_CALL = "open call";
    private static final Pattern CALL = Pattern.compile("(?s)(?<![^\\n])<([a-z]+(?:_[a-z]+)+|thinking)>(.*?)</\\1>");
    private static final Pattern ARGUMENT = Pattern.compile("(?s)<(\\w+)>\\n?(.*?)\\n?</\\1>");
    private static final Pattern PATH = Pattern.compile("<path>(.*?)</path>");

    private ModelMessages() {}

    static void read(Row row, MessageEvents message, AdapterState state, EventCollector events) {
        Json data = row.data();
        if (data.get("isSummary").isTrue()) {
            message.compaction(PlainText.ofParts(data.get("content")));
        } else if (data.get("role").is("assistant")) {

            for (Json block : TaskResults.blocks(data.get("content"))) {
                if (TaskCalls.isAnswerTool(block.text("name"))) {
                    message.reply(block.get("input")
                            .any("result", "question", "response")
                            .text());
                } else if (block.exists()) {
                    message.block(block, text -> reply(row.key(), text, message, state));
                }
            }
        } else if (data.get("role").is("user")) {
            user(data, message, state, events);
        } else if (!data.get("type").is("reasoning")) {
            events.unknown(data.text("role"));
        }
    }

    private static void user(Json data, MessageEvents message, AdapterState state, EventCollector events) {
        Json content = data.get("content");
        events.usingModel(EnvironmentDetails.of(content).model());
        List<Json> results = TaskResults.in(content);
        for (Json result : results) {
            if (!TaskResults.isApproval(result)) {
                message.result(
                        result.get("id").or(Json.of(state.get(OPEN_CALL))).text(),
                        TaskResults.output(result),
                        TaskResults.failed(result));
            }
            if (TaskResults.isAnswer(result)) {
                TaskResults.typed(result.text("text")).forEach(message::prompt);
            }
        }
        for (Json block : TaskResults.blocks(content)) {
            String text = PlainText.ofParts(block);
            if (Markup.opensWith(text, "environment_details")) {
                events.injected(text);
            } else if (results.isEmpty() || TaskResults.isContext(text)) {
                TaskResults.typed(text).forEach(message::prompt);
                events.injected(TaskResults.withoutTyped(text));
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
            } else if (TaskCalls.isAnswerTool(element.group(1))) {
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
        Matcher path = PATH.matcher(arguments.text("args"));
        return path.find() ? arguments.with("path", Json.of(path.group(1))) : arguments;
    }
}
