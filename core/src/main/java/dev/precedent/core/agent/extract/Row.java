package dev.precedent.core.agent.extract;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.text.json.Json;

/**
 * One part of a session that was extracted from a file, such as a message.
 *
 * @param id the same for all versions of the row, and unique among its session's rows of that kind
 */
public record Row(String session, String kind, String id, Json data) {
    /** The kind of the row that describes the session. */
    public static final String SESSION = "session";

    public static final String MESSAGE = "message";

    /** An id for the row's entries and usage that no other session has. */
    public String key() {
        return session + " " + id;
    }

    public MessageEvents message(AdapterState state, EventCollector events) {
        return new MessageEvents(key(), true, state, events);
    }
}
