package dev.precedent.core.agent.codex;

import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tool's output, without the header and JSON that Codex wraps it in.
 *
 * @param running the id of the process or script if it is still running; else empty
 */
record Output(String text, @Nullable Outcome outcome, String running) {
    private static final List<String> HEADER_PREFIXES = List.of("Chunk ID: ", "Exit code: ", "Wall time", "Script ");
    private static final List<String> FAILURES = List.of(
            "apply_patch verification failed",
            "aborted by user",
            "failed to parse function arguments",
            "exec_command failed",
            "write_stdin failed",
            "unsupported call",
            "exec command rejected",
            "patch rejected",
            "rejected by user",
            "command aborted by user",
            "user rejected MCP tool call",
            "Automatic approval review failed");

    static Output of(Json output) {
        List<Json> parts = output.isArray() ? output.items() : List.of(output);
        Output result = new Output("", null, "");
        for (Json part : parts) {
            result = result.and(
                    part.isObject() && !part.get("type").exists() ? ofJson(part) : ofText(PlainText.ofParts(part)));
        }
        return result;
    }

    private Output and(Output next) {
        return new Output(
                text.isEmpty() || next.text.isEmpty() ? text + next.text : text + "\n" + next.text,
                outcome == Outcome.ERROR || next.outcome == null ? outcome : next.outcome,
                running.isEmpty() ? next.running : running);
    }

    private static Output ofText(String text) {
        int end = HEADER_PREFIXES.stream().anyMatch(text::startsWith) ? text.indexOf("\nOutput:") : -1;
        if (end < 0) {
            return FAILURES.stream().anyMatch(text::startsWith) ? new Output(text, Outcome.ERROR, "") : ofBody(text);
        }
        String header = text.substring(0, end);
        String body = text.substring(end + "\nOutput:".length()).strip();
        String code = Markup.wordAfter(header, "exited with code ") + Markup.wordAfter(header, "Exit code: ");
        if (!code.isEmpty()) {
            return exited(code, body);
        }
        String running = Markup.wordAfter(header, "with session ID ") + Markup.wordAfter(header, "with cell ID ");
        boolean failed = header.startsWith("Script failed") || header.startsWith("Script terminated");
        return new Output("", failed ? Outcome.ERROR : null, running)
                .and(running.isEmpty() ? ofBody(body) : new Output(body, null, ""));
    }

    private static Output ofBody(String text) {
        if (text.startsWith("{\"") || text.startsWith("[{\"") || text.equals("{}")) {
            return JsonReader.parse(text)
                    .map(Output::ofJson)
                    .orElseGet(() -> new Output(PlainText.unescape(text), null, ""));
        }
        // Long output is truncated in the middle, which leaves invalid JSON.
        boolean cutJson = text.startsWith("Warning: truncated output") && text.contains("\n{\"");
        return new Output(cutJson ? PlainText.unescape(text) : text, null, "");
    }

    private static Output ofJson(Json json) {
        Json code = json.get("exit_code").or(json.get("metadata").get("exit_code"));
        if (code.isNumber()) {
            return exited(code.text(), json.text("output"));
        }
        if (json.get("output").isString()) {
            return new Output(json.text("output"), null, "");
        }
        Json content = json.isArray() ? json : json.get("content");
        String text = json.get("structuredContent").exists() ? "" : PlainText.ofParts(content);
        boolean failed = json.get("isError").isTrue() || json.get("success").isFalse();
        return new Output(text.isEmpty() ? PlainText.of(json) : text, failed ? Outcome.ERROR : null, "");
    }

    private static Output exited(String code, String body) {
        return code.equals("0")
                ? new Output(body, Outcome.OK, "")
                : new Output("Exit code " + code + "\n" + body, Outcome.ERROR, "");
    }
}
