package dev.precedent.core.agent.gemini;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.model.Hashes;
import java.util.function.Consumer;

/**
 * Detects replayed messages. After a compression, a resume or the masking of old output, Gemini CLI records the
 * messages again under new ids, with no marker.
 */
record Replays(AdapterState state) {
    private static final String SEEN = "seen";
    private static final String REPLAYING = "replaying";

    /** The lines of repeated prompts since the last reply. The next reply shows whether they were replayed. */
    private static final String PENDING = "doubtful";

    /** A replay starts at the oldest message still in the model's context, however far back. */
    private static final int MAX_SEEN = 4096;

    /** The value stored for this content; empty if it is new. */
    String find(String content) {
        return state.get(SEEN, key(content));
    }

    void put(String content, String value) {
        state.put(SEEN, key(content), value, MAX_SEEN);
    }

    boolean isReplaying() {
        return !state.get(REPLAYING).isEmpty();
    }

    void addPending(long line, EventCollector events, Consumer<EventCollector> reader) {
        state.put(PENDING, Long.toString(line), "");
        events.add(new Event.Provisional("prompt " + line, EventCollector.of(reader), false));
    }

    void beginReplay(EventCollector events) {
        state.keys(PENDING).reversed().forEach(line -> events.add(new Event.Retract("prompt " + line)));
        state.clear(PENDING);
        state.set(REPLAYING, "yes");
    }

    void endReplay() {
        state.clear(PENDING);
        state.set(REPLAYING, "");
    }

    private static String key(String content) {
        return Long.toString(Hashes.of(content.strip()) >>> 16, Character.MAX_RADIX);
    }
}
