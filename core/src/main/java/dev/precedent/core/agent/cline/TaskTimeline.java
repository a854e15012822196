package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.text.json.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Merges the results that were sent to the model into what was displayed, and names the call that each belongs to. */
final class TaskTimeline {
    /** The field that is added to a row for the id of its call. */
    static final String CALL = "call";

    private final Rows rows;
    private final List<Json> sent;
    private final Deque<Json> openCalls = new ArrayDeque<>();
    private int next;
    private int requestsSent;

    private TaskTimeline(List<Json> sent, Rows rows) {
        this.sent = sent;
        this.rows = rows;
    }

    static void merge(List<Json> displayed, List<Json> sent, Rows rows) {
        TaskTimeline timeline = new TaskTimeline(sent, rows);
        int requests = 0;
        String lastCall = "";
        for (int index = 0; index < displayed.size(); index++) {
            Json message = displayed.get(index);
            requests += message.get("say").is("api_req_started") ? 1 : 0;
            timeline.addResultsBefore(message, requests);
            if (DisplayedMessages.isCall(message)) {
                timeline.openCalls.add(message);
                lastCall = message.text("ts");
            }
            // A request repeats all its input.
            Json row = message.get("say").is("api_req_started")
                    ? message.with("text", message.get("text").decoded().without("request"))
                    : message;
            rows.add(
                    TaskAdapter.DISPLAYED,
                    message.text("ts"),
                    message.isObject()
                            ? row.with(CALL, Json.of(lastCall)).with("first", Json.of(index == 0))
                            : message);
        }
        timeline.addResultsBefore(Json.MISSING, Integer.MAX_VALUE);
        // Condensing removes results, but does not undo their calls.
        displayed.forEach(message -> rows.keep(TaskAdapter.RESULTS, message.text("ts")));
    }

    /** Goes by time if both files have it, else by the index that Cline records, else by counting requests. */
    private void addResultsBefore(Json displayed, int requests) {
        for (; next < sent.size(); next++) {
            Json message = sent.get(next);
            boolean earlier = (message.get("ts").exists() && displayed.get("ts").exists())
                    ? message.number("ts") < displayed.number("ts")
                    : displayed.get("conversationHistoryIndex").exists()
                            ? next <= displayed.number("conversationHistoryIndex")
                            : requestsSent < requests;
            if (!earlier) {
                return;
            }
            if (message.get("role").is("user")) {
                requestsSent++;
                addResults(message);
            }
        }
    }

    /** A call may have failed before it was displayed, and one that was interrupted has no result. */
    private void addResults(Json message) {
        List<Json> results = ModelMessages.resultsIn(message);
        while (openCalls.size() > results.size()) {
            openCalls.removeFirst();
        }
        for (Json result : results) {
            String call = openCalls.isEmpty() || DisplayedMessages.isAnswerTool(result.text("tool"))
                    ? ""
                    : openCalls.removeFirst().text("ts");
            rows.add(
                    TaskAdapter.RESULTS,
                    call.isEmpty() ? Long.toHexString(Hashes.of(result.toString())) : call,
                    result.with(CALL, Json.of(call))
                            .with("ts", message.get("ts"))
                            .with("model", Json.of(ModelMessages.model(message))));
        }
        openCalls.clear();
    }
}
