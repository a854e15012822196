package dev.precedent.core.agent.claude;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.DuplicateRecords;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.LoggedPrompt;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tracks prompts that were typed while the agent was busy. Some versions record them only when enqueued. */
record PromptQueue(AdapterState state) {
    private static final String LENGTH = "queue length";
    private static final String QUEUED_AT = "queued at";
    private static final String PROMPTED = "prompted";
    private static final String LAST_PROMPT = "last prompt";

    void operation(RawRecord record, EventCollector events) {
        String text = PlainText.ofParts(record.json().get("content"));
        switch (record.json().text("operation")) {
            case "enqueue" -> {
                state.set(LENGTH, state.number(LENGTH) + 1);
                state.set(PROMPTED, "yes");
                state.set(QUEUED_AT, events.time() == null ? 0 : events.time().toEpochMilli());
                if (LoggedPrompt.of(text).isCommand() && !text.strip().contains(" ")) {
                    return;
                }
                List<Event> read = EventCollector.of(out -> read(record, text, out));
                String typed = String.join("\n", typedIn(read));
                (typed.isBlank() ? notices() : prompts())
                        .earlyCopy(
                                record.line(), typed.isBlank() ? text : typed, events, out -> read.forEach(out::add));
            }
            case "popAll", "popOne" -> {
                dequeue();
                List<String> typed = typedIn(EventCollector.of(out -> read(record, text, out)));
                Stream.concat(
                                prompts().keepCopiesIn(String.join("\n", typed)).stream(),
                                notices().keepCopiesIn(text).stream())
                        .forEach(line -> events.add(new Event.AbandonedLines(line, line)));
            }
            default -> dequeue();
        }
    }

    /** This record repeats the start of the latest prompt. Some files have no other record of it. */
    void lastPrompt(RawRecord record, EventCollector events) {
        String text = record.json().text("lastPrompt");
        if (state.get(PROMPTED).isEmpty() && LoggedPrompt.of(text).hasWords()) {
            state.set(PROMPTED, "yes");
            events.add(new Event.Provisional(LAST_PROMPT, EventCollector.of(out -> read(record, text, out)), false));
        }
    }

    /** Reads text that reached the model, and retracts its queued copies. A queue record has no origin, so a program's message may look typed there; but a program's message that only contains a queued prompt's words is not that prompt. */
    void delivered(String text, EventCollector events, Consumer<EventCollector> reader) {
        List<Event> read = EventCollector.of(reader);
        List<String> whole = new ArrayList<>(List.of(text));
        for (Event event : read) {
            if (event instanceof Event.Message said) {
                whole.add(said.text().text());
            }
        }
        state.set(PROMPTED, "yes");
        events.add(new Event.Retract(LAST_PROMPT));
        prompts().replaceCopies(typedIn(read), whole, events);
        notices().replaceCopies(whole, List.of(), events);
        read.forEach(events::add);
    }

    /** The user's words and commands. A shell command may have been queued with or without its {@code !}. */
    private static List<String> typedIn(List<Event> read) {
        List<String> texts = new ArrayList<>();
        for (Event event : read) {
            if (event instanceof Event.Message said && (said.role() == Role.USER || said.role() == Role.TOOL_CALL)) {
                texts.add(said.text().text());
            } else if (event instanceof Event.ToolCall called) {
                texts.add("!" + called.text().text() + " " + called.text().text());
            }
        }
        return texts;
    }

    /** A dequeued prompt with no record by the next reply never gets one. Older replies are copies in a fork. */
    void replied(@Nullable Instant time) {
        if (state.number(LENGTH) == 0 && (time == null || time.toEpochMilli() >= state.number(QUEUED_AT))) {
            prompts().keepAllCopies();
            notices().keepAllCopies();
        }
    }

    /** Uses a throwaway state, since the original will make the same state changes. */
    private static void read(RawRecord record, String text, EventCollector events) {
        new Prompt(Message.of(record), new AdapterState(), events).read(text, Json.MISSING);
    }

    private void dequeue() {
        state.set(LENGTH, Math.max(0, state.number(LENGTH) - 1));
    }

    private DuplicateRecords prompts() {
        return new DuplicateRecords(state, "queue");
    }

    private DuplicateRecords notices() {
        return new DuplicateRecords(state, "queued notices");
    }
}
