package dev.precedent.core.agent.vscode;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;

/**
 * Reads a response. It is recorded as it was displayed and, once it has ended, as the model gave it, with other ids. Only the
 * second has the calls' arguments, so it replaces the first.
 */
record Response(String id, Json data, AdapterState state) {
    void read(EventCollector events) {
        Json result = data.get("result");
        Json metadata = result.get("metadata");
        DisplayedParts displayed = new DisplayedParts(id, data.get("response"));
        events.at(Timestamps.parse(data.any("completedAt", "responseTimestamp")));
        events.add(new Event.Retract(id));
        if (!result.exists()) {
            events.add(new Event.Provisional(
                    id, EventCollector.of(out -> displayed.read(new MessageEvents(id, true, state, out))), true));
            return;
        }
        MessageEvents message = new MessageEvents(id, true, state, events);
        events.injected(PlainText.ofParts(metadata.get("renderedGlobalContext")));
        Rounds rounds = new Rounds(metadata, displayed, message);
        if (rounds.hasCalls()) {
            rounds.read();
        } else {
            displayed.read(message);
        }
        displayed.readNotices(events);
        events.injected(result.get("errorDetails").text("message"));
        message.compaction(metadata.get("summary").text("text"));
        usage(
                result.get("usage").or(metadata),
                metadata.get("toolCallRounds").items().size(),
                events);
    }

    /** Only the last round's prompt is counted. */
    private void usage(Json last, int rounds, EventCollector events) {
        Tokens tokens = new Tokens(
                data.get("promptTokens").or(last.get("promptTokens")).number(),
                data.get("completionTokens")
                        .or(last.any("completionTokens", "outputTokens"))
                        .number(),
                0,
                0,
                0);
        if (tokens.total() > 0) {
            events.add(new Event.TokenUsage(id, tokens, null, "", true)
                    .as(rounds > 1 ? Usage.Basis.PARTIAL : Usage.Basis.WHOLE));
        }
    }
}
