package dev.precedent.core.agent.goose;

import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a session's messages the same before and after a compaction. That adds a hidden summary, a hidden reply about it and
 * often a copy of the last prompt, whose original it may hide.
 */
final class Compactions {
    static final String HIDDEN = "hidden";
    static final String SUMMARY = "summary";

    private Compactions() {}

    /** Flags the hidden messages and the summaries, and leaves out the copies. */
    static List<Json> resolve(List<Json> messages) {
        List<Json> resolved = new ArrayList<>();
        for (int at = 0; at < messages.size(); at++) {
            Json message = messages.get(at);
            int original = isSummary(messages, at - 2) ? lastWithSameText(resolved, message) : -1;
            if (original >= 0) {
                resolved.set(original, resolved.get(original).with(HIDDEN, Json.of(false)));
            } else if (message.isObject()) {
                resolved.add(message.only("role", "created", "content")
                        .with(HIDDEN, Json.of(isHidden(message)))
                        .with(SUMMARY, Json.of(isSummary(messages, at))));
            } else {
                resolved.add(message);
            }
        }
        return resolved;
    }

    private static boolean isSummary(List<Json> messages, int at) {
        if (at < 0 || at + 1 >= messages.size()) {
            return false;
        }
        Json next = messages.get(at + 1);
        return isHidden(messages.get(at))
                && isHidden(next)
                && next.get("role").is("assistant")
                && text(next).contains("summary");
    }

    private static int lastWithSameText(List<Json> earlier, Json prompt) {
        String text = text(prompt);
        for (int at = earlier.size() - 1; at >= 0 && prompt.get("role").is("user") && !text.isEmpty(); at--) {
            if (earlier.get(at).get("role").is("user") && text(earlier.get(at)).equals(text)) {
                return at;
            }
        }
        return -1;
    }

    private static boolean isHidden(Json message) {
        return message.get("metadata", "userVisible").isFalse();
    }

    private static String text(Json message) {
        return PlainText.ofParts(message.get("content"));
    }
}
