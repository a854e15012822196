package dev.precedent.core.agent.gemini;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads a chat's messages. A message is rewritten as it grows; each part keeps the line where it first appeared. */
record Chat(RawRecord record, AdapterState state, EventCollector events) {
    private static final String SESSION = "session";
    private static final String SUBAGENT = "subagent";

    private static final String PROMPT_LINES = "prompt lines";
    private static final String REPLY_LINES = "reply lines";

    void header(Json header) {
        state.set(SESSION, header.text("sessionId"));
        events.session(header.text("sessionId"));
        if (header.get("kind").is("subagent")) {
            state.set(SUBAGENT, "yes");
            events.kind(SessionKind.SUBAGENT);
            events.parent(FileNames.uuidIn(Markup.before(record.source().name(), "/")));
        }
        title(header.text("summary"));
    }

    /** A subagent's summary only repeats its result. */
    void title(String summary) {
        if (!isSubagent()) {
            events.title(summary, Title.Origin.GENERATED);
        }
    }

    void rewindTo(String id) {
        events.rewoundTo(state.get(PROMPT_LINES, id) + state.get(REPLY_LINES, id));
    }

    void endReplay() {
        replays().endReplay();
    }

    /** Reads a record that lists the whole conversation, skipping the messages already seen. */
    void allMessages(Json messages) {
        if (messages.isArray()) {
            List<Json> all = messages.items();
            for (int i = 0; i < all.size(); i++) {
                message(all.get(i), true, nearestReply(all, i).get("tokens").isObject());
            }
            endReplay();
        }
    }

    /** The next reply, or else the last. */
    private static Json nearestReply(List<Json> messages, int index) {
        return Stream.concat(messages.subList(index, messages.size()).stream(), messages.reversed().stream())
                .filter(message -> message.get("type").is("gemini"))
                .findFirst()
                .orElse(Json.MISSING);
    }

    /** Reads new content for an earlier message. Most updates only repeat it, or mask its tool output. */
    void update(Json update) {
        String id = state.get(SESSION) + " " + update.text("id");
        String text = text(update);
        calls().responses(id, update.get("content"));
        update.get("toolCalls").items().forEach(call -> calls().responses(id, call.get("result")));
        if (text.isBlank()
                || !replays().find("user " + text).isEmpty()
                || !replays().find("gemini " + text).isEmpty()) {
            return;
        }
        boolean prompt = !state.get(PROMPT_LINES, update.text("id")).isEmpty();
        replays().put((prompt ? "user " : "gemini ") + text, Long.toString(record.line()));
        if (prompt) {
            user(id, update, false, false);
        } else {
            events.say(Role.ASSISTANT, new Event.Text(id, text).mayBeRevised());
        }
    }

    void message(Json message) {
        message(message, false, false);
    }

    /**
     * @param listed whether it comes from a list of all messages
     * @param requested whether its exchange in that list has tokens, which a replayed one lacks
     */
    private void message(Json message, boolean listed, boolean requested) {
        events.at(Timestamps.parse(message.get("timestamp")));
        String rawId = message.text("id");
        String id = state.get(SESSION) + " " + (rawId.isEmpty() ? record.line() : rawId);
        boolean prompt = message.get("type").is("user") && !isToolResponse(message);
        boolean isNew = state.get(PROMPT_LINES, rawId).isEmpty()
                && state.get(REPLY_LINES, rawId).isEmpty();
        String text = message.text("type") + " " + text(message);
        String earlier = text(message).isBlank() ? "" : replays().find(text);
        boolean replayed = switch (message.text("type")) {
            case "user" -> {
                boolean repeated = !earlier.isEmpty() && !(isNew && requested);
                yield user(id, message, repeated && (listed || replays().isReplaying()), repeated && isNew);
            }
            case "gemini" -> reply(id, message, !earlier.isEmpty(), listed);
            case "info", "error", "warning" -> {
                events.injected(text(message));
                yield false;
            }
            default -> {
                events.unknown(message.text("type"), message);
                yield false;
            }
        };
        // A rewind to a replayed message abandons the original too.
        String line = Long.toString(record.line());
        if (isNew) {
            state.put(prompt ? PROMPT_LINES : REPLY_LINES, rawId, replayed && !earlier.isEmpty() ? earlier : line);
        }
        if (earlier.isEmpty()) {
            replays().put(text, line);
        }
    }

    private static String text(Json message) {
        Json content = message.get("content");
        return PlainText.ofParts(
                content.isArray()
                        ? Json.array(content.items().stream()
                                .filter(part -> !part.get("thought").isTrue())
                                .toList())
                        : content);
    }

    private static boolean isToolResponse(Json message) {
        return message.get("content").items().stream()
                .anyMatch(part -> part.get("functionResponse").exists());
    }

    /** Returns whether it was skipped as a replay. */
    private boolean user(String id, Json message, boolean replayed, boolean maybeReplay) {
        calls().responses(id, message.get("content"));
        Consumer<EventCollector> reader =
                out -> out.prompt(new Event.Text(id, new UserParts(id, out).read(message)), isSubagent());
        if (maybeReplay && !replayed) {
            replays().addPending(record.line(), events, reader);
        } else if (!replayed) {
            reader.accept(events);
        }
        if (Markup.opensWith(text(message), "state_snapshot")) {
            replays().beginReplay(events);
        }
        return replayed;
    }

    /** Returns whether it was skipped as a replay. A replayed reply has no tokens and no model. */
    private boolean reply(String id, Json message, boolean seen, boolean listed) {
        Json tokens = message.get("tokens");
        String text = text(message);
        boolean bare = !tokens.exists()
                && (listed
                        || replays().isReplaying()
                        || (!message.get("model").exists()
                                && message.get("content").isArray()));
        boolean replayed = bare && (seen || text.isBlank());
        if (replayed && !listed) {
            replays().beginReplay(events);
        } else if (!bare && !listed) {
            endReplay();
        }
        events.usingModel(message.text("model"));
        events.usage(
                id,
                new Tokens(
                        tokens.number("input") + tokens.number("tool") - tokens.number("cached"),
                        tokens.number("output") + tokens.number("thoughts"),
                        tokens.number("cached"),
                        0,
                        tokens.number("thoughts")));
        for (Json thought : replayed ? List.<Json>of() : message.get("thoughts").items()) {
            String subject = thought.text("subject");
            events.say(Role.THINKING, id, (subject.isEmpty() ? "" : subject + ": ") + thought.text("description"));
        }
        if (text.equals("Got it. Thanks for the additional context!")) {
            events.injected(text);
        } else if (!replayed) {
            events.say(Role.ASSISTANT, new Event.Text(id, text).mayBeRevised());
        }
        message.get("toolCalls").items().forEach(call -> calls().read(id, call, bare));
        return replayed;
    }

    private Replays replays() {
        return new Replays(state);
    }

    private ToolCalls calls() {
        return new ToolCalls(state.get(SESSION), replays(), events);
    }

    private boolean isSubagent() {
        return !state.get(SUBAGENT).isEmpty();
    }
}
