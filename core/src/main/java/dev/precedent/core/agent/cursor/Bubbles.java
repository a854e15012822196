package dev.precedent.core.agent.cursor;

import dev.precedent.core.agent.adapter.ChangedLines;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Converts bubbles, the editor's name for the messages of a chat, to the form in which they are archived. */
record Bubbles(Database database) {
    static final String CALL = "toolFormerData";
    /** A field that is added to a call: the {@code old_string} and {@code new_string} of an edit that only names two files. */
    static final String CHANGE = "changedLines";

    /** The {@code type} of a bubble that the user wrote. */
    static final int PROMPT = 1;

    private static final String CONTENT = "composer.content.";
    private static final Set<String> PROMPT_COPIES = Set.of("richText", "initText");

    /** The bubbles that an early chat holds in its own row, each joined with its call; none if all are blank. */
    static List<Json> inline(Json chat) {
        Map<String, Json> calls = new HashMap<>();
        chat.get("capabilities")
                .items()
                .forEach(capability -> calls.putAll(
                        capability.get("data", "bubbleDataMap").decoded().fields()));
        List<Json> bubbles = chat.any("conversation", "bubbles").items().stream()
                .map(bubble -> bubble.with(
                        CALL, bubble.get(CALL).or(calls.getOrDefault(bubble.text("bubbleId"), Json.MISSING))))
                .toList();
        return bubbles.stream()
                        .anyMatch(bubble -> bubble.any("text", "rawText", CALL).exists())
                ? bubbles
                : List.of();
    }

    Json archived(Json bubble) throws IOException {
        Json call = bubble.get(CALL);
        if (!call.isObject()) {
            return cleaned(bubble);
        }
        for (String name : List.of("rawArgs", "params", "result", "error", "additionalData")) {
            call = call.with(name, call.get(name).decoded());
        }
        Json result = call.get("result");
        if (result.get("afterContentId").exists()
                && !call.get("additionalData", "precomputedDiff").exists()) {
            call = call.with(
                    CHANGE, change(lines(result.text("beforeContentId")), lines(result.text("afterContentId"))));
        }
        return cleaned(bubble.with(CALL, call));
    }

    private List<String> lines(String key) throws IOException {
        return key.startsWith(CONTENT)
                ? database.text("select value from " + EditorChats.TABLE + " where key = ?", key)
                        .lines()
                        .toList()
                : List.of();
    }

    /** Missing if the new file is no longer stored. */
    private static Json change(List<String> before, List<String> after) {
        if (after.isEmpty()) {
            return Json.MISSING;
        }
        ChangedLines lines = ChangedLines.between(before, after);
        return EditorCalls.replacement(lines.before().stream(), lines.after().stream());
    }

    /** Drops encryption keys, the prompt's other copies, and the dozens of empty fields. */
    private static Json cleaned(Json json) {
        if (!json.isObject()) {
            return json.isArray()
                    ? Json.array(json.items().stream().map(Bubbles::cleaned).toList())
                    : json;
        }
        Map<String, Json> fields = json.fields();
        fields.entrySet()
                .removeIf(field -> field.getKey().endsWith("EncryptionKey")
                        || PROMPT_COPIES.contains(field.getKey())
                        || !field.getValue().exists()
                        || (field.getValue().isArray()
                                && field.getValue().items().isEmpty()));
        fields.replaceAll((name, value) -> cleaned(value));
        return Json.object(fields);
    }
}
