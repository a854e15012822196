package dev.precedent.core.agent.promptlog;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.LoggedPrompt;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes and reads the archive records of logged prompts. The format is the same for every agent. */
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

    /** A record that retracts the prompt on a line, because a transcript now contains it. */
    public static Json foundInTranscript(long line) {
        return Json.object(Map.of("in_transcript", Json.of(line)));
    }

    @Override
    public String agent() {
        return "prompt log";
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        return null;
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        if (json.get("in_transcript").exists()) {
            events.add(new Event.Retract(json.text("in_transcript")));
            return;
        }
        events.at(Timestamps.parse(json.get("time")));
        events.project(json.text("project"));
        String id = record.source().name() + " " + json.text("time");
        events.add(new Event.Provisional(
                Long.toString(record.line()), EventCollector.of(out -> prompt(id, json.text("prompt"), out)), false));
    }

    private static void prompt(String id, String text, EventCollector events) {
        if (text.startsWith("!")) {
            events.command(id, "shell", text.substring(1));
        } else {
            events.say(Role.USER, id, text);
        }
    }
}
