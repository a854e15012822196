package dev.precedent.core.agent.kimi;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.text.json.Json;

/**
 * Gives each call an id of its own. Kimi's ids, such as {@code Bash_0}, repeat within a session.
 *
 * @param recordId the id of the record that is being read
 */
record Calls(String recordId, MessageEvents message, AdapterState state) {
    private static final String IDS = "call ids";

    void call(String id, String name, Json arguments) {
        state.put(IDS, id, recordId + " " + id);
        message.call(recordId + " " + id, name, arguments);
    }

    void result(String id, String output, boolean failed) {
        String callId = state.remove(IDS, id);
        message.result(callId.isEmpty() ? recordId : callId, output, failed);
    }
}
