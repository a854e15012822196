package dev.precedent.core.agent.pi;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.text.json.Json;

/** Detects rewinds: an entry whose parent is not the previous entry abandons the lines between. */
final class Rewinds {
    private static final String LAST = "last line";
    private static final String LINES = "lines";
    private static final String CHAINED = "chained";
    /** Users rewind to prompts, so the parents of prompts have their own table, where they last longer. */
    private static final String BEFORE_PROMPTS = "lines before prompts";

    private Rewinds() {}

    static void follow(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        String id = json.text("id");
        String parent = json.text("parentId");
        // Other tools append records whose parent is not always the last entry.
        boolean conversation = json.get("type").is("message")
                || json.get("type").is("branch_summary")
                || json.get("type").is("compaction");
        if (id.isEmpty() || !state.get(LINES, id).isEmpty()) {
            return;
        }
        String line = parentLine(json, conversation, state);
        if (conversation && !line.isEmpty() && Long.parseLong(line) < state.number(LAST)) {
            events.add(new Event.Abandoned(Long.parseLong(line) + 1, true));
        }
        if (json.get("message").get("role").is("user") && !line.isEmpty()) {
            state.put(BEFORE_PROMPTS, parent, line);
        }
        // A label or model change takes its parent's line, so that a branch through it is detected.
        state.put(LINES, id, conversation || line.isEmpty() ? Long.toString(record.line()) : line);
        if (conversation) {
            state.set(LAST, record.line());
        }
    }

    /** The line of an entry's parent: 0 for a new root, and empty if it is not known. */
    private static String parentLine(Json entry, boolean conversation, AdapterState state) {
        String parent = entry.text("parentId");
        if (!parent.isEmpty()) {
            state.set(CHAINED, "yes");
            return state.get(LINES, parent).isEmpty() ? state.get(BEFORE_PROMPTS, parent) : state.get(LINES, parent);
        }
        // A null parent means nothing in another tool's record, or in a file that names no parents.
        boolean byPi = conversation
                || entry.get("type").is("model_change")
                || entry.get("type").is("thinking_level_change");
        return byPi && !state.get(CHAINED).isEmpty() && entry.fields().containsKey("parentId") ? "0" : "";
    }
}
