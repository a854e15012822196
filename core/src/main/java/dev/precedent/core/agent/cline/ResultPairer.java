package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Adds a task's results as rows, each with the displayed call that it belongs to. Not thread-safe. */
final class ResultPairer {
    /** The field that is added to a row for the id of its call. */
    static final String CALL = "call";

    private final Rows rows;
    private final List<Json> openCalls = new ArrayList<>();
    private final Set<Long> resultsSeen = new HashSet<>();
    private String request = "";
    private int unpaired;

    ResultPairer(Rows rows) {
        this.rows = rows;
    }

    /** Keeps the call's archived result too. Condensing removes results, but undoes nothing. */
    void open(Json call) {
        openCalls.add(call);
        rows.keep(TaskAdapter.RESULTS, call.text(CALL));
    }

    boolean hasOpenCalls() {
        return !openCalls.isEmpty();
    }

    /** Results that have no call are numbered within their request, and kept as long as it is displayed. */
    void startRequest(String id) {
        request = id + "+";
        unpaired = 0;
        int kept = 0;
        while (rows.keep(TaskAdapter.RESULTS, request + kept)) {
            kept++;
        }
    }

    void noteError() {
        openCalls.replaceAll(call -> call.with("failed", Json.of(true)));
    }

    /** With no result in either file, an edit was made if it was allowed and no error came before the next request. */
    void endEdits(Json message) {
        for (Json call : openCalls) {
            if (isEdit(call)
                    && (call.get("say").exists()
                            || call.get("isAnswered").isTrue()
                            || call.get("failed").isTrue())) {
                addResult(call.text(CALL), call.only("failed").with("ts", message.get("ts")));
            }
        }
        openCalls.clear();
    }

    /** A call may have failed before it was displayed, and one that was interrupted has no result. */
    void add(List<Json> all, Json message) {
        List<Json> results = all.stream()
                .filter(result -> !TaskCalls.isAnswerTool(result.text("tool")) && !TaskResults.isApproval(result))
                .map(result -> result.with("ts", message.get("ts")).with("model", message.get("model")))
                .toList();
        // One patch is displayed as an edit of each of its files.
        if (results.size() == 1 && results.getFirst().text("tool").matches("apply_(?:patch|diff)")) {
            while (openCalls.size() > 1 && isEdit(openCalls.getFirst())) {
                Json outcome = message.with("failed", Json.of(TaskResults.failed(results.getFirst())));
                addResult(openCalls.removeFirst().text(CALL), outcome);
            }
        }
        while (openCalls.size() > results.size()) {
            openCalls.removeFirst();
        }
        for (int index = 0; index < results.size(); index++) {
            Json result = results.get(index);
            boolean isNew = resultsSeen.add(Hashes.of(result.text("tool"), result.text("text")));
            if (openCalls.size() == results.size() - index
                    || (!openCalls.isEmpty() && fits(result, openCalls.getFirst()))) {
                addResult(openCalls.removeFirst().text(CALL), result);
            } else if (isNew) {
                // A task that is resumed sends its last results again.
                addOnce(request + unpaired++, result);
            }
        }
    }

    private void addResult(String call, Json result) {
        addOnce(call, result.with(CALL, Json.of(call)));
    }

    /** The first version stays. A request is displayed again once the files that it mentions have been loaded. */
    private void addOnce(String id, Json result) {
        if (!rows.keep(TaskAdapter.RESULTS, id)) {
            rows.add(TaskAdapter.RESULTS, id, result);
        }
    }

    private static boolean fits(Json result, Json call) {
        List<String> kinds =
                ToolDescriptions.of(result.text("tool"), Json.MISSING).labels();
        return TaskCalls.tool(call).labels().containsAll(kinds);
    }

    private static boolean isEdit(Json call) {
        return TaskCalls.tool(call).is(ToolKind.EDIT);
    }
}
