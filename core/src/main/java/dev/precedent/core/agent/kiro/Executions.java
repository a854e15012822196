package dev.precedent.core.agent.kiro;

import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the editor's log of one turn. It lists the agent's actions, or else only the messages that the model saw. */
final class Executions {
    static final String ACTION = "action";
    static final String CONTEXT = "context";

    private static final Set<String> BOOKKEEPING =
            Set.of("model", "intentClassification", "steering", "ContextualHookInvoked");
    private static final Set<String> FAILED = Set.of("Error", "Rejected", "Canceled");

    private Executions() {}

    static void addTo(Rows rows, Json execution) {
        String id = execution.text("executionId");
        List<Json> actions = execution.get("actions").items();
        for (Json action : actions) {
            // An action's input is filled in as it runs.
            boolean settled = hasEnded(action) || !execution.get("status").is("running");
            if (settled && !BOOKKEEPING.contains(action.text("actionType"))) {
                rows.add(ACTION, id + " " + action.text("actionId"), action);
            }
        }
        if (actions.isEmpty()) {
            // The context repeats the earlier turns.
            execution.get("context", "messages").items().reversed().stream()
                    .takeWhile(message -> !message.get("role").is("human"))
                    .toList()
                    .reversed()
                    .forEach(message -> rows.add(CONTEXT, id, message));
        }
    }

    private static boolean hasEnded(Json action) {
        return FAILED.contains(action.text("actionState"))
                || action.text("actionState").matches("Success|Accepted");
    }

    /** The prompt that started it, as a message. */
    static Json prompt(Json execution) {
        Json input = execution.get("input", "data");
        Json content = Stream.concat(
                        execution.get("context", "messages").items().stream(), input.get("messages").items().stream())
                .filter(message -> message.text("role").matches("user|human"))
                .map(message -> message.any("content", "entries"))
                .reduce(Json.MISSING, (earlier, later) -> later);
        return Json.MISSING
                .with("role", Json.of("user"))
                .with("content", input.any("userPrompt").or(content));
    }

    static void action(Row row, MessageEvents message, EventCollector events) {
        Json action = row.data();
        Json output = action.get("output");

        events.at(Timestamps.parse(action.get("emittedAt")));
        switch (action.text("actionType")) {
            case "say" -> message.reply(output.text("message"));
            case "reasoning" -> message.thinking(output.text("message"));
            case "summarization" -> message.compaction(PlainText.ofStrings(output));
            case "displayError" -> events.injected(PlainText.ofStrings(action.only("input", "output", "errorMessage")));
            case "" -> events.unknown(ACTION, action);
            default -> {
                Tools.call(message, row.key(), action.text("actionType"), action.any("input", "rawInput"));
                boolean failed = FAILED.contains(action.text("actionState")) || output.number("exitCode") != 0;
                events.result(
                        row.key(),
                        PlainText.of(output.any("output", "response").or(output).or(action.get("errorMessage"))),
                        hasEnded(action) ? Outcome.of(!failed) : null);
            }
        }
    }

    static void context(Json said, MessageEvents message, EventCollector events) {
        for (Json entry : said.get("entries").items()) {
            switch (entry.text("type")) {
                case "text" -> EditorText.reply(entry.text("text"), message);
                case "toolUse" -> Tools.call(message, entry.text("id"), entry.text("name"), entry.get("args"));
                case "toolUseResponse" ->
                    message.result(
                            entry.text("id"),
                            entry.text("message"),
                            entry.get("success").isFalse());
                default -> events.unknown("entry/" + entry.text("type"), entry);
            }
        }
    }
}
