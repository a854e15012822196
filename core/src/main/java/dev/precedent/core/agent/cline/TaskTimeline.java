package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.text.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts the tools' results among the messages that a task displayed. They come from the
 * displayed requests, which are never condensed, or else from the messages that were sent to the model.
 */
final class TaskTimeline {
    private final Rows rows;
    private final List<Json> sent;
    private final ResultPairer pairer;
    private final Map<String, Json> toolNames = new HashMap<>();

    private String lastCall = "";
    private boolean requestsHaveResults;
    private int requestsDisplayed;
    private int requestsSent;
    private int nextSent;

    TaskTimeline(List<Json> sent, Rows rows) {
        this.sent = sent;
        this.rows = rows;
        pairer = new ResultPairer(rows);
    }

    /** The text that a displayed message says was sent to the model. */
    static Json request(Json message) {
        return isRequest(message) ? message.get("text").decoded().get("request") : Json.MISSING;
    }

    private static boolean isRequest(Json message) {
        return message.get("say").is("api_req_started");
    }

    void add(List<Json> displayed) {
        for (int index = 0; index < displayed.size(); index++) {
            Json message = displayed.get(index);
            if (isRequest(message)) {
                addRequest(message);
                continue;
            }
            addSentBefore(message);
            if (TaskCalls.isCall(message)) {
                addCall(message);
            } else {
                addDisplayed(
                        message.isObject()
                                ? message.with(ResultPairer.CALL, Json.of(lastCall))
                                        .with("first", Json.of(index == 0))
                                : message);
                if (message.text("say").matches("(?:diff_)?error")) {
                    pairer.noteError();
                }
            }
        }
        // The last results may have been saved without a request.
        requestsHaveResults &= !pairer.hasOpenCalls();
        while (nextSent < sent.size() && pairer.hasOpenCalls()) {
            addSent(sent.get(nextSent++));
        }
    }

    private void addDisplayed(Json message) {
        rows.add(TaskAdapter.DISPLAYED, message.text("ts"), message);
    }

    private void addCall(Json message) {
        List<Json> calls = TaskCalls.byFile(message);
        for (int index = 0; index < calls.size(); index++) {
            lastCall = message.text("ts") + (index == 0 ? "" : "/" + index);
            Json call = calls.get(index).with(ResultPairer.CALL, Json.of(lastCall));
            addDisplayed(call);
            pairer.open(call);
        }
    }

    private void addRequest(Json message) {
        Json fields = message.get("text").decoded();
        List<Json> results = TaskResults.inRequest(fields.text("request"));
        requestsDisplayed++;
        pairer.startRequest(message.text("ts"));
        requestsHaveResults = !results.isEmpty() || (requestsHaveResults && !pairer.hasOpenCalls());
        if (requestsHaveResults) {
            pairer.add(results, message.only("ts"));
        } else if (sent.isEmpty()) {
            pairer.endEdits(message);
        }
        addSentBefore(message);
        addDisplayed(message.with("text", fields.without("request"))
                .with(
                        "model",
                        Json.of(EnvironmentDetails.of(fields.get("request")).model())));
    }

    private void addSentBefore(Json displayed) {
        while (nextSent < sent.size() && isSentBefore(sent.get(nextSent), displayed)) {
            addSent(sent.get(nextSent++));
        }
    }

    /** Goes by time if both files have it, else by the index that Cline records, else by counting requests. */
    private boolean isSentBefore(Json message, Json displayed) {
        if (message.get("ts").exists() && displayed.get("ts").exists()) {
            return message.number("ts") < displayed.number("ts");
        }
        return displayed.get("conversationHistoryIndex").exists()
                ? nextSent <= displayed.number("conversationHistoryIndex")
                : requestsSent < requestsDisplayed;
    }

    private void addSent(Json message) {
        Json content = message.get("content");
        if (!message.get("role").is("user")) {
            content.items().stream()
                    .filter(block -> block.get("type").is("tool_use"))
                    .forEach(call -> toolNames.put(call.text("id"), call.get("name")));
            return;
        }
        requestsSent++;
        if (!requestsHaveResults) {
            pairer.add(
                    TaskResults.in(content).stream()
                            .map(result ->
                                    result.with("tool", toolNames.getOrDefault(result.text("id"), result.get("tool"))))
                            .toList(),
                    message.only("ts")
                            .with(
                                    "model",
                                    Json.of(EnvironmentDetails.of(content).model())));
        }
    }
}
