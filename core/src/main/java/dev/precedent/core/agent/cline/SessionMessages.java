package dev.precedent.core.agent.cline;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads the rows of a session of Cline's CLI or SDK. */
final class SessionMessages {
    /** The kind of a row that repeats a message of a task folder. */
    static final String COPIED = "copied";

    private static final String SUBMIT = "submit_and_exit";
    private static final Pattern NOTICE = Pattern.compile(
            "(?:<user_input[^>]*>)?(?:\\[SYSTEM] |\\[TASK RESUMPTION] |The user approved switching to act mode\\.)");

    private SessionMessages() {}

    static boolean isSummary(Json message) {
        return message.get("metadata", "kind").is("compaction_summary");
    }

    static void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        // A fork keeps each message's id and time.
        String id = data.get("ts").exists() ? row.id() + " " + data.text("ts") : row.key();
        MessageEvents message = new MessageEvents(id, true, state, events);
        if (row.kind().equals(Row.SESSION)) {
            header(data, message, events);
            return;
        }
        if (row.kind().equals(COPIED)) {
            events.injected(PlainText.ofStrings(data.get("content")));
            return;
        }
        events.at(Timestamps.parse(data.get("ts")));
        if (isSummary(data)) {
            message.compaction(PlainText.ofParts(data.get("content")));
            return;
        }
        events.usingModel(data.get("modelInfo").text("id"));
        Consumer<String> onText = isNotice(data)
                ? events::injected
                : data.get("role").is("user") ? text -> prompt(text, message) : message::reply;
        onText.accept(data.text("content"));
        for (Json block : data.get("content").items()) {
            switch (block.text("type")) {
                case "file" -> events.injected(block.text("path") + "\n" + block.text("content"));
                case "tool_result" -> {
                    if (!block.get("name").is(SUBMIT)) {
                        result(block, message);
                    }
                }
                default -> {
                    if (block.get("name").is(SUBMIT)) {
                        message.reply(block.get("input").text("summary"));
                    } else {
                        message.block(block, onText);
                    }
                }
            }
        }
        Json metrics = data.get("metrics");
        long read = metrics.number("cacheReadTokens");
        long written = metrics.number("cacheWriteTokens");
        events.usage(
                id,
                new Tokens(
                        Math.max(0, metrics.number("inputTokens") - read - written),
                        metrics.number("outputTokens"),
                        read,
                        written,
                        0),
                metrics.get("cost"));
    }

    /** Whether Cline itself wrote a message, such as a reminder to the model. */
    private static boolean isNotice(Json message) {
        Json metadata = message.get("metadata");
        return metadata.text("userRunSpan").equals("0")
                || metadata.text("displayRole").matches("system|status|error")
                || metadata.text("kind").matches(".*_(?:notice|reminder|compaction|emergency)")
                || (message.get("role").is("user")
                        && NOTICE.matcher(PlainText.ofParts(message.get("content")))
                                .lookingAt());
    }

    private static void prompt(String text, MessageEvents message) {
        message.promptInside(
                text.contains("<user_command ") ? "user_command" : "user_input",
                text,
                "mode_notice",
                "environment_details");
    }

    private static void header(Json header, MessageEvents message, EventCollector events) {
        if (!header.text("sessionId").equals(header.text("parent"))) {
            events.session(header.text("sessionId"));
        }
        events.project(header.text("cwd"));
        events.title(header.get("metadata").text("title"), Title.Origin.GENERATED);
        events.parent(header.get("metadata", "fork").text("forkedFromSessionId"));
        message.subagentOf(header.text("parent"));
        if (header.get("interactive").isFalse()) {
            events.kind(SessionKind.SCRIPTED);
        }
        events.injected(header.text("system_prompt"));
    }

    /** One call may cover several files or commands, each with a result of its own. */
    private static void result(Json block, MessageEvents message) {
        Json content = block.get("content").decoded();
        List<Json> results = content.isArray() ? content.items() : List.of(content);
        String output = results.stream()
                .map(result -> result.get("success").exists()
                        ? PlainText.ofOutput(result.get("result")) + "\n" + result.text("error")
                        : PlainText.ofOutput(result))
                .collect(joining("\n"));
        message.result(
                block.text("tool_use_id"),
                output,
                block.get("is_error").isTrue()
                        || results.stream()
                                .anyMatch(result -> result.get("success").isFalse()));
    }
}
