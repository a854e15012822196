package dev.precedent.core.agent.gemini;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.model.Hashes;
import java.util.function.Consumer;

/**
 * What a chat has said before. After a compression, a resume or the masking of old output, Gemini CLI records the
 * messages again under new ids, and nothing marks where that begins.
 */
record Repeats(AdapterState state) {
    private static final String SEEN = "seen";
    private static final String REPLAYING = "replaying";

    /** The lines of the repeated prompts since the last reply. The next one shows whether they were typed again. */
    private static final String DOUBTFUL = "doubtful";

    /** A replay starts at the first message that the model still sees, however long ago that was. */
    private static final int MOST_SEEN = 4096;

    /** What was noted with some content; empty if it is new. */
    String find(String content) {
        return state.get(SEEN, key(content));
    }

    void note(String content, String value) {
        state.put(SEEN, key(content), value, MOST_SEEN);
    }

    boolean isReplaying() {
        return !state.get(REPLAYING).isEmpty();
    }

    void doubt(long line, EventCollector events, Consumer<EventCollector> reading) {
        state.put(DOUBTFUL, Long.toString(line), "");
        events.add(new Event.StandIn("prompt " + line, EventCollector.of(reading), false));
    }

    void beginReplay(EventCollector events) {
        state.keys(DOUBTFUL).reversed().forEach(line -> events.add(new Event.Replaces("prompt " + line)));
        state.clear(DOUBTFUL);
        state.set(REPLAYING, "yes");
    }

    void endReplay() {
        state.clear(DOUBTFUL);
        state.set(REPLAYING, "");
    }

    private static String key(String content) {
        return Long.toString(Hashes.of(content.strip()) >>> 16, Character.MAX_RADIX);
    }
}
