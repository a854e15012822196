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
import org.jspecify.annotations.Nullable;

/** Prompts that were typed while the agent worked. Some versions record them only as they enter the queue. */
record Queue(AdapterState state) {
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
                if (new LoggedPrompt("", "", null, text).isCommand()
                        && !text.strip().contains(" ")) {
                    return;
                }
                twins().earlyCopy(record.line(), text, events, own -> read(record, text, own));
            }
            case "popAll", "popOne" -> {
                shorten();
                twins().keepCopiesIn(text).forEach(line -> events.add(new Event.Unsent(line)));
            }
            default -> shorten();
        }
    }

    /** It repeats the start of the latest prompt, and is all that some files are left with. */
    void lastPrompt(RawRecord record, EventCollector events) {
        String text = record.json().text("lastPrompt");
        if (state.get(PROMPTED).isEmpty() && new LoggedPrompt("", "", null, text).hasWords()) {
            state.set(PROMPTED, "yes");
            events.add(new Event.StandIn(LAST_PROMPT, EventCollector.of(own -> read(record, text, own)), false));
        }
    }

    /** Reads text that reached the model, in place of the queue's copies of it. */
    void delivered(String text, EventCollector events, Consumer<EventCollector> reading) {
        List<Event> read = EventCollector.of(reading);
        List<String> texts = new ArrayList<>(List.of(text));
        for (Event event : read) {
            if (event instanceof Event.Said said && said.role() == Role.USER) {
                texts.add(said.text().text());
            } else if (event instanceof Event.Called called) {
                texts.add("!" + called.text().text() + " " + called.text().text());
            }
        }
        state.set(PROMPTED, "yes");
        events.add(new Event.Replaces(LAST_PROMPT));
        twins().replaceCopies(texts, events);
        read.forEach(events::add);
    }

    /** What has left the queue and has no record by the model's next reply will not get one. A fork writes its copy of earlier replies between the two. */
    void replied(@Nullable Instant time) {
        if (state.number(LENGTH) == 0 && (time == null || time.toEpochMilli() >= state.number(QUEUED_AT))) {
            twins().keepAllCopies();
        }
    }

    /** What a copy says must leave no trace in the state, since its original will say it again. */
    private static void read(RawRecord record, String text, EventCollector events) {
        new Prompt(Message.of(record), new AdapterState(), events).read(text, Json.MISSING);
    }

    private void shorten() {
        state.set(LENGTH, Math.max(0, state.number(LENGTH) - 1));
    }

    private DuplicateRecords twins() {
        return new DuplicateRecords(state, "queue");
    }
}
