package dev.precedent.core.agent.cursor;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the editor's record of a tool call, which has the result too. */
final class EditorCalls {
    private static final Set<String> ENDED = Set.of("completed", "error", "failed", "cancelled");

    private EditorCalls() {}

    static void read(String id, Json call, MessageEvents message, EventCollector events) {
        // Some plain messages have such a record with only a status.
        if (call.text("name").isEmpty()) {
            return;
        }
        Json arguments = call.get("name").is("edit_file_v2") ? edit(call) : arguments(call);
        message.revisableCall(id, ToolDescriptions.of(call.text("name"), arguments), arguments);
        Json result = call.any("result", "error");
        long exitCode = result.any("exitCodeV2", "exitCode").number();
        if (call.get("userDecision").is("rejected") || result.get("rejected").isTrue()) {
            events.refused(id, "");
        } else if (ENDED.contains(call.text("status"))) {
            message.result(
                    id,
                    output(result) + (exitCode == 0 ? "" : "\nExit code: " + exitCode),
                    !call.get("status").is("completed")
                            || call.get("additionalData", "status").is("error")
                            || result.get("applyFailed").isTrue()
                            || exitCode != 0);
        }
    }

    /** The arguments that the model gave, or else the editor's version of them. */
    private static Json arguments(Json call) {
        return call.get("rawArgs").fields().isEmpty()
                ? call.any("params", "rawArgs")
                        .without("parsingResult", "requestedSandboxPolicy", "repositoryInfo", "codeResults")
                : call.get("rawArgs");
    }

    /** This tool's arguments may name only the file. */
    private static Json edit(Json call) {
        List<Json> diff = call.get("additionalData", "precomputedDiff", "lines").items();
        Json content = call.get("params", "streamingContent").or(call.get("additionalData", "codeblock", "content"));
        Json change = diff.isEmpty()
                ? call.get(Bubbles.CHANGE)
                        .or(content.exists() ? Json.MISSING.with("content", content) : call.get("rawArgs"))
                : replacement(
                        diff.stream()
                                .filter(line -> !line.get("type").is("added"))
                                .map(line -> line.text("content")),
                        diff.stream()
                                .filter(line -> !line.get("type").is("removed"))
                                .map(line -> line.text("content")));
        return change.with("path", call.get("params", "relativeWorkspacePath").or(call.get("rawArgs", "path")));
    }

    static Json replacement(Stream<String> oldLines, Stream<String> newLines) {
        return Json.MISSING
                .with("old_string", Json.of(oldLines.collect(joining("\n"))))
                .with("new_string", Json.of(newLines.collect(joining("\n"))));
    }

    private static String output(Json result) {
        Json text = result.any("output", "contents", "modelVisibleErrorMessage");
        return PlainText.of(text.or(result.without(
                "beforeContentId", "afterContentId", "exitCode", "exitCodeV2", "rejected", "notInterrupted")));
    }
}
