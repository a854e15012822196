package dev.precedent.core.adapter.gemini;

import dev.precedent.core.adapter.Event;
import dev.precedent.core.adapter.Events;
import dev.precedent.core.adapter.FileNames;
import dev.precedent.core.adapter.Markup;
import dev.precedent.core.adapter.PlainText;
import dev.precedent.core.adapter.RawRecord;
import dev.precedent.core.adapter.State;
import dev.precedent.core.adapter.Timestamps;
import dev.precedent.core.adapter.Tooling;
import dev.precedent.core.json.Json;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import java.util.List;
import java.util.StringJoiner;

/** The messages of a chat. One message is written several times as it grows; its parts keep their first line. */
record Chat(RawRecord record, State state, Events events) {
    private static final String SESSION = "session";
    private static final String SUBAGENT = "subagent";
    /** Set while compression repeats the messages that it keeps, under new ids. */
    private static final String REPLAYING = "replaying";

    private static final String RECENT_TEXTS = "recent texts";
    private static final String PROMPT_LINES = "prompt lines";
    private static final String REPLY_LINES = "reply lines";

    void header(Json header) {
        state.set(SESSION, header.text("sessionId"));
        events.session(header.text("sessionId"));
        if (header.get("kind").is("subagent")) {
            state.set(SUBAGENT, "yes");
            events.driven(SessionKind.SUBAGENT);
            events.parent(FileNames.uuidIn(Markup.before(record.source().name(), "/")));
        }
        title(header.text("summary"));
    }

    /** In a subagent's chat, the summary is its result again. */
    void title(String summary) {
        if (!isSubagent()) {
            events.title(summary, Title.Origin.GENERATED);
        }
    }

    void rewindTo(String id) {
        String line = state.get(PROMPT_LINES, id) + state.get(REPLY_LINES, id);
        if (!line.isEmpty()) {
            events.add(new Event.Undone(Long.parseLong(line), false));
        }
    }

    void endReplay() {
        state.set(REPLAYING, "");
    }

    void message(Json message) {
        events.at(Timestamps.parse(message.get("timestamp")));
        String own = message.text("id");
        if (state.get(PROMPT_LINES, own).isEmpty()
                && state.get(REPLY_LINES, own).isEmpty()) {
            state.put(
                    message.get("type").is("user") && !isToolResponse(message) ? PROMPT_LINES : REPLY_LINES,
                    own,
                    Long.toString(record.line()));
        }
        String id = state.get(SESSION) + " " + (own.isEmpty() ? record.line() : own);
        switch (message.text("type")) {
            case "user" -> user(id, message);
            case "gemini" -> reply(id, message);
            case "info", "error", "warning" -> events.injected(PlainText.ofParts(message.get("content")));
            default -> events.unknown(message.text("type"), message);
        }
    }

    private static boolean isToolResponse(Json message) {
        return message.get("content").items().stream()
                .anyMatch(part -> part.get("functionResponse").exists());
    }

    private void user(String id, Json message) {
        Json content = message.get("content");
        String shown = PlainText.ofParts(message.get("displayContent"));
        StringJoiner typed = new StringJoiner("\n").add(shown);
        boolean attached = !shown.isEmpty();
        for (Json part : content.isArray() ? content.items() : List.of(content)) {
            String text = PlainText.ofParts(part);
            attached |= text.strip().startsWith("--- Content from referenced files");
            if (Markup.opensWith(text, "state_snapshot")) {
                events.summary("compaction", id, Markup.inside(text, "state_snapshot"));
                events.add(new Event.Compacted());
                state.set(REPLAYING, "yes");
            } else if (attached
                    || Markup.opensWith(text, "session_context", "loaded_context", "hook_context")
                    || text.startsWith("System: ")) {
                events.injected(text.equals(shown) ? "" : text);
            } else {
                typed.add(text);
            }
        }
        Event.Text prompt = new Event.Text(id, typed.toString().strip());
        if (!isReplay(prompt.text())) {
            events.prompt(prompt, isSubagent());
        }
    }

    private void reply(String id, Json message) {
        Json tokens = message.get("tokens");
        if (tokens.exists()) {
            endReplay();
        }
        events.usingModel(message.text("model"));
        events.used(
                id,
                new Tokens(
                        tokens.number("input") + tokens.number("tool") - tokens.number("cached"),
                        tokens.number("output") + tokens.number("thoughts"),
                        tokens.number("cached"),
                        0,
                        tokens.number("thoughts")));
        for (Json thought : message.get("thoughts").items()) {
            String subject = thought.text("subject");
            events.say(Role.THINKING, id, (subject.isEmpty() ? "" : subject + ": ") + thought.text("description"));
        }
        Json content = message.get("content");
        String text = PlainText.ofParts(
                content.isArray()
                        ? Json.array(content.items().stream()
                                .filter(part -> !part.get("thought").isTrue())
                                .toList())
                        : content);
        if (text.equals("Got it. Thanks for the additional context!")) {
            events.injected(text);
        } else if (!isReplay(text)) {
            events.say(Role.ASSISTANT, new Event.Text(id, text).mayBeRevised());
        }
        message.get("toolCalls").items().forEach(call -> toolCall(id, call));
    }

    /** Only text that was seen before counts, so that a replay which never ends cannot swallow anything new. */
    private boolean isReplay(String text) {
        String hash = Long.toString(Hashes.of(text.strip()), Character.MAX_RADIX);
        boolean seen = !state.get(RECENT_TEXTS, hash).isEmpty();
        state.put(RECENT_TEXTS, hash, "seen");
        return seen && !state.get(REPLAYING).isEmpty();
    }

    private void toolCall(String messageId, Json call) {
        String id = messageId + " " + call.text("id");
        ToolUse tool = Tooling.of(call.text("name"), call.get("args"));
        events.call(id, tool, PlainText.ofArguments(call.get("args")));
        String status = call.text("status");
        if (!status.equals("success") && !status.equals("error") && !status.equals("cancelled")) {
            return;
        }
        StringJoiner parts = new StringJoiner("\n");
        for (Json part : call.get("result").items()) {
            Json response = part.get("functionResponse").get("response");
            String text = PlainText.of(response.get("output")
                    .or(response.get("error"))
                    .or(response)
                    .or(part.get("text")));
            parts.add(Markup.opensWith(text, "untrusted_context") ? Markup.inside(text, "untrusted_context") : text);
        }
        String output = parts.toString();
        // A failed command has the status "success".
        int codeAt = tool.is(ToolKind.SHELL) ? output.lastIndexOf("Exit Code: ") : -1;
        String code = codeAt < 0 ? "" : Markup.wordAfter(output.substring(codeAt), "Exit Code: ");
        boolean cut = output.isEmpty() || output.startsWith("Output too large");
        String display = call.text("resultDisplay");
        events.result(
                id,
                cut && display.length() > output.length() ? display : output,
                Outcome.of(status.equals("success") && (code.isEmpty() || code.equals("0"))));
    }

    private boolean isSubagent() {
        return !state.get(SUBAGENT).isEmpty();
    }
}
