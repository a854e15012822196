package dev.precedent.core.agent.botbandit;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.model.Role;

/** Keeps the streamed preview of a reply until its message is written, which a crash or a cancel may prevent. */
record StreamedReply(AdapterState state, EventCollector events) {
    private static final String ID = "preview id";
    private static final String TEXT = "preview";

    /** A piece either continues the preview or repeats it with more. */
    void add(String eventId, String piece) {
        if (state.get(ID).isEmpty()) {
            state.set(ID, eventId);
        }
        String before = state.get(TEXT);
        String text = piece.startsWith(before) ? piece : before + piece;
        state.set(TEXT, text);
        events.add(new Event.Retract(state.get(ID)));
        events.add(new Event.Provisional(
                state.get(ID), EventCollector.of(out -> out.say(Role.ASSISTANT, state.get(ID), text)), false));
    }

    /** The reply's message has been written. */
    void replace() {
        events.add(new Event.Retract(state.get(ID)));
        keep();
    }

    /** The conversation has gone on without the reply's message. */
    void keep() {
        state.set(ID, "");
        state.set(TEXT, "");
    }
}
