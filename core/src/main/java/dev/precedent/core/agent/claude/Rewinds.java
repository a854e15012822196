package dev.precedent.core.agent.claude;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.text.json.Json;

/** Detects rewinds. They have no marker: the only sign is a typed prompt with the same parent as an earlier one. */
final class Rewinds {
    /** Maps a parent id to its prompt's line and id. */
    private static final String PROMPTS = "prompts";

    private static final String FIRST = "first prompt";
    private static final String CHAINED = "chained";

    private Rewinds() {}

    /** A missing parent is significant only once the file has been seen to record parents. */
    static void follow(Json record, AdapterState state) {
        if (state.get(CHAINED).isEmpty()
                && record.get("parentUuid").isString()
                && state.get(FIRST).endsWith(" " + record.text("parentUuid"))) {
            state.set(CHAINED, "yes");
        }
    }

    /** After a compaction or {@code /clear}, a prompt without a parent is not a rewind. */
    static void reset(AdapterState state) {
        state.set(FIRST, "");
        state.set(CHAINED, "");
    }

    static void typed(Message prompt, AdapterState state, EventCollector events) {
        String parent = prompt.json().text("parentUuid");
        boolean backToStart = parent.isEmpty()
                && !state.get(CHAINED).isEmpty()
                && prompt.json().fields().containsKey("parentUuid");
        String earlier = backToStart ? state.get(FIRST) : state.get(PROMPTS, parent);
        if (earlier.endsWith(" " + prompt.id())) {
            return;
        }
        if (!earlier.isEmpty()) {
            events.rewoundTo(earlier.substring(0, earlier.indexOf(' ')));
        }
        String row = prompt.record().line() + " " + prompt.id();
        if (state.get(FIRST).isEmpty() || state.get(FIRST).equals(earlier)) {
            state.set(FIRST, row);
        }
        if (!parent.isEmpty()) {
            state.put(PROMPTS, parent, row);
        }
    }
}
