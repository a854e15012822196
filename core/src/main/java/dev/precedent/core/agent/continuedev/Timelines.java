package dev.precedent.core.agent.continuedev;

import dev.precedent.core.text.json.Json;
import java.util.List;

/** Converts a session of 2023, which is a timeline of steps, to the later shape. */
final class Timelines {
    private Timelines() {}

    static boolean isTimeline(Json document) {
        return document.get("history", "timeline").isArray();
    }

    /** Leaves out the rest of the file, which has the configuration and its API keys. */
    static Json toSession(Json document) {
        Json info = document.get("session_info");
        List<Json> history = document.get("history", "timeline").items().stream()
                .filter(node -> !node.get("deleted").isTrue()
                        && !node.get("step", "hide").isTrue())
                .map(node -> item(node.get("step")))
                .toList();
        return info.only("title")
                .with("sessionId", info.get("session_id"))
                .with("workspaceDirectory", info.get("workspace_directory"))
                .with("created", Json.of(info.text("date_created").replaceFirst("\\..*", "")))
                .with("history", Json.array(history));
    }

    private static Json item(Json step) {
        Json role = Json.of(step.get("name").is("User Input") ? "user" : "assistant");
        return Json.MISSING.with("message", Json.MISSING.with("role", role).with("content", step.get("description")));
    }
}
