package dev.precedent.core.agent.openclaw;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.pi.PiAdapter;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.text.json.Json;

/** Rewrites the entries in which OpenClaw differs from pi, and has pi's adapter read them. */
final class Entries {
    /** The type of the record that {@link EventTableAdapter} makes of a session's row. */
    static final String DESCRIPTION = "description";

    private static final Adapter PI = new PiAdapter();

    private Entries() {}

    /** A cold archive holds a header, then the rows of the session's tables. Those with no entry are missing. */
    static Json unwrapped(Json record) {
        return record.get("kind").exists()
                        && (record.get("row").isObject()
                                || record.get("generation").exists())
                ? record.get("row", "event_json").decoded()
                : record;
    }

    static void read(RawRecord record, AdapterState state, EventCollector events) {
        Json entry = unwrapped(record.json());
        if (entry.get("type").is(DESCRIPTION)) {
            events.title(entry.text("title"), Title.Origin.CHOSEN);
            events.subagentOf(entry.text("parent"));
        } else if (entry.exists()) {
            // To pi, a slash in the name means a subagent.
            String session = record.source().session();
            SourceName source = SourceName.transcript(
                    OpenClawAdapter.AGENT, session, session, record.source().format());
            PI.read(new RawRecord(source, record.line(), forPi(entry, events), record.full()), state, events);
        }
    }

    /** A label is the entry of pi that has a place in the tree and no content. */
    private static Json forPi(Json entry, EventCollector events) {
        return switch (entry.text("type")) {
            case "message" -> entry.with("message", message(entry.get("message"), events));
            case "leaf" -> entry.with("type", Json.of("label")).with("parentId", entry.get("targetId"));
            case "reset" -> {
                events.add(new Event.Compacted());
                yield entry.with("type", Json.of("label"));
            }
            default -> entry;
        };
    }

    private static Json message(Json message, EventCollector events) {
        return switch (message.text("role")) {
            case "user" -> message.with("content", Json.of(ChannelText.typedIn(message, events)));
            // OpenClaw's own notices name no real model.
            case "assistant" ->
                message.text("provider").matches("openclaw|clawdbot|moltbot") ? message.without("model") : message;
            case "toolResult" -> hasFailed(message.get("details")) ? message.with("isError", Json.of(true)) : message;
            default -> message;
        };
    }

    private static boolean hasFailed(Json details) {
        return details.number("exitCode") != 0
                || details.get("status").is("error")
                || details.get("status").is("failed");
    }
}
