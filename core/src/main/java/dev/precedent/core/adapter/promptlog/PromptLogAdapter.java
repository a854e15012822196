package dev.precedent.core.adapter.promptlog;

import dev.precedent.core.adapter.Adapter;
import dev.precedent.core.adapter.Event;
import dev.precedent.core.adapter.Events;
import dev.precedent.core.adapter.Home;
import dev.precedent.core.adapter.LoggedPrompt;
import dev.precedent.core.adapter.RawRecord;
import dev.precedent.core.adapter.State;
import dev.precedent.core.adapter.Timestamps;
import dev.precedent.core.json.Json;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes and reads the records in which logged prompts are archived. They are the same for every agent. */
public final class PromptLogAdapter implements Adapter {
    public static Json record(LoggedPrompt prompt) {
        Map<String, Json> fields = new LinkedHashMap<>();
        fields.put("prompt", Json.of(prompt.text()));
        fields.put("project", Json.of(prompt.project()));
        fields.put(
                "time",
                prompt.time() == null ? Json.MISSING : Json.of(prompt.time().toString()));
        return Json.object(fields);
    }

    /** Says that a transcript has since been found to hold the prompt on a line. */
    public static Json foundInTranscript(long line) {
        return Json.object(Map.of("in_transcript", Json.of(line)));
    }

    @Override
    public String agent() {
        return "prompt log";
    }

    @Override
    public List<Path> roots(Home home) {
        return List.of();
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        return null;
    }

    @Override
    public boolean recognisesRecord(Json record) {
        return false;
    }

    @Override
    public void read(RawRecord record, State state, Events events) {
        Json json = record.json();
        if (json.get("in_transcript").exists()) {
            events.add(new Event.Replaces(json.text("in_transcript")));
            return;
        }
        events.at(Timestamps.parse(json.get("time")));
        events.project(json.text("project"));
        String id = record.source().name() + " " + json.text("time");
        events.add(new Event.StandIn(
                Long.toString(record.line()), Events.of(own -> prompt(id, json.text("prompt"), own)), false));
    }

    private static void prompt(String id, String text, Events events) {
        if (text.startsWith("!")) {
            events.call(id, ToolUse.of("shell", ToolKind.SHELL).running(text.substring(1)), text.substring(1));
        } else {
            events.say(Role.USER, id, text);
        }
    }
}
