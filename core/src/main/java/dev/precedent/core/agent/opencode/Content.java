package dev.precedent.core.agent.opencode;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Set;

/** Reads what OpenCode 1 and 2 have in common: sessions, usage and message parts. */
record Content(RawRecord record, AdapterState state, EventCollector events) {
    private static final Set<String> BOOKKEEPING_PARTS =
            Set.of("step-start", "step-finish", "patch", "snapshot", "file", "agent", "retry");
    private static final String PARENT = "parent";
    private static final String PROJECT = "project";

    void session() {
        Json row = record.json();
        events.movedTo(row.text("directory"));
        if (!row.text("title").matches("(New|Child) session - .*")) {
            events.title(row.text("title"), Title.Origin.GENERATED);
        }
        events.parent(row.any("parent_id", "fork_session_id", "forked_from").text());
        state.set(PARENT, row.text("parent_id"));
        if (state.get(PROJECT).isEmpty()) {
            state.set(PROJECT, row.any("project_id", "projectID", "directory").text());
        }
        events.kind(row.any("parent_id").exists() ? SessionKind.SUBAGENT : SessionKind.INTERACTIVE);
    }

    /** The time of the record's message. */
    Json time() {
        Json row = record.json();
        Json created = row.get("type").is("session_message") ? row.get("time_created") : Json.MISSING;
        return row.get("type").is("part")
                ? row.get("message_time")
                : row.get("message_time")
                        .or(row.get("data").get("time").get("created"))
                        .or(created);
    }

    void message(Json data) {
        Json tokens = data.get("tokens");
        Json model = data.get("model");
        events.usingModel(
                data.get("modelID").or(model.get("modelID")).or(model.get("id")).text());
        events.injected(PlainText.ofStrings(data.get("error")));
        // A fork gives the message a new id and keeps its time. Subagents are not forked, and may run at once.
        events.usage(
                time().exists() && !isSubagent()
                        ? OpenCodeAdapter.AGENT + time().text() + state.get(PROJECT)
                        : record.json().text("id"),
                new Tokens(
                        tokens.number("input"),
                        tokens.number("output") + tokens.number("reasoning"),
                        tokens.get("cache").number("read"),
                        tokens.get("cache").number("write"),
                        tokens.number("reasoning")),
                data.get("cost"));
    }

    void part(String id, Json data, String role) {
        String type = data.text("type");
        switch (type) {
            case "tool" -> new ToolPart(id, data, this, events).read();
            case "reasoning" -> events.say(Role.THINKING, text(id, data.text("text")));
            case "compaction" -> events.add(new Event.Compacted());
            case "subtask" -> events.prompt(text(id, data.text("prompt")), true);
            case "text" -> words(id, data, role);
            default -> {
                if (!BOOKKEEPING_PARTS.contains(type)) {
                    events.unknown("part/" + type, data);
                }
            }
        }
    }

    private void words(String id, Json data, String role) {
        Event.Text text = text(id, data.text("text"));
        if (data.get("synthetic").isTrue() || data.get("ignored").isTrue()) {
            events.injected(text.text());
        } else if (record.json().get("message_summary").isTrue()) {
            events.add(new Event.Message(Role.SUMMARY, "compaction", null, text));
        } else if (role.equals("user")) {
            prompt(id, text.text());
        } else {
            events.say(
                    Role.ASSISTANT, isSubagent() ? text.asReport(record.source().session()) : text);
        }
    }

    void prompt(String id, String words) {
        events.prompt(text(id, MachineText.strip(words, List.of("skill_content", "file"), events)), isSubagent());
    }

    /** Rows are updated in place. A fork copies them under new ids, so copies are matched by time and text. */
    Event.Text text(String id, String text) {
        return new Event.Text(id, text)
                .copyOf(OpenCodeAdapter.AGENT + time().or(Json.of(id)).text(), text)
                .mayBeRevised();
    }

    private boolean isSubagent() {
        return !state.get(PARENT).isEmpty();
    }
}
