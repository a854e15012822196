package dev.precedent.core.adapter.opencode;

import dev.precedent.core.adapter.Adapter;
import dev.precedent.core.adapter.Event;
import dev.precedent.core.adapter.Events;
import dev.precedent.core.adapter.Extraction;
import dev.precedent.core.adapter.Home;
import dev.precedent.core.adapter.Markup;
import dev.precedent.core.adapter.PlainText;
import dev.precedent.core.adapter.RawRecord;
import dev.precedent.core.adapter.State;
import dev.precedent.core.adapter.Timestamps;
import dev.precedent.core.adapter.Tooling;
import dev.precedent.core.json.Json;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds OpenCode's database and reads the records made from its rows. */
public final class OpenCodeAdapter implements Adapter {
    static final String AGENT = "opencode";

    private static final Set<String> BOOKKEEPING_PARTS =
            Set.of("step-start", "step-finish", "patch", "snapshot", "file", "agent", "retry");
    private static final Set<String> OWN_TOOLS =
            Set.of("todowrite", "todoread", "skill", "question", "invalid", "lsp", "batch", "plan_enter", "plan_exit");

    @Override
    public String agent() {
        return AGENT;
    }

    @Override
    public List<Path> roots(Home home) {
        Path folder = home.resolve("XDG_DATA_HOME", ".local/share").resolve("opencode");
        String override = home.variables().getOrDefault("OPENCODE_DB", "");
        return List.of(folder.resolve(override.isBlank() ? "opencode.db" : override));
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        return SourceName.transcript(AGENT, "database", "", SourceName.Layout.SNAPSHOT);
    }

    @Override
    public boolean recognisesRecord(Json record) {
        return false;
    }

    @Override
    public boolean recognisesFile(Path file, String start) {
        return start.startsWith("SQLite format 3") && Database.isOpenCodes(file);
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("opencode", "--session", id);
    }

    @Override
    public void extract(Path file, SourceName name, Extraction extraction) throws IOException {
        if (Files.size(file) > 0) {
            Database.extract(file, extraction);
        }
    }

    @Override
    public void read(RawRecord record, State state, Events events) {
        Json row = record.json();
        Json data = row.get("data");
        switch (row.text("type")) {
            case "session" -> session(row, state, events);
            case "message" -> message(row, data, events);
            case "part" -> part(row, data, !state.get("parent").isEmpty(), events);
            case "tool_output" -> {
                events.at(Timestamps.parse(row.get("message_time")));
                events.unpaired(
                        Role.TOOL_RESULT, Tooling.of(row.text("tool"), Json.MISSING), text(row, row.text("text")));
            }
            default -> events.unknown(row.text("type"));
        }
    }

    private static void session(Json row, State state, Events events) {
        events.movedTo(row.text("directory"));
        if (!row.text("title").matches("(New|Child) session - .*")) {
            events.title(row.text("title"), Title.Origin.GENERATED);
        }
        events.parent(row.get("parent_id").or(row.get("forked_from")).text());
        state.set("parent", row.text("parent_id"));
        events.driven(row.get("parent_id").exists() ? SessionKind.SUBAGENT : SessionKind.INTERACTIVE);
    }

    private static void message(Json row, Json data, Events events) {
        Json tokens = data.get("tokens");
        Json created = data.get("time").get("created");
        events.at(Timestamps.parse(created));
        events.usingModel(
                data.get("modelID").or(data.get("model").get("modelID")).text());
        events.injected(PlainText.ofStrings(data.get("error")));
        // A fork gives the message a new id and keeps its time.
        events.used(
                created.exists() ? AGENT + created.text() + data.get("path").text("cwd") : row.text("id"),
                new Tokens(
                        tokens.number("input"),
                        tokens.number("output") + tokens.number("reasoning"),
                        tokens.get("cache").number("read"),
                        tokens.get("cache").number("write"),
                        tokens.number("reasoning")),
                data.get("cost"));
    }

    private static void part(Json row, Json data, boolean subagent, Events events) {
        events.at(Timestamps.parse(row.get("message_time")));
        String type = data.text("type");
        Event.Text text = text(row, data.text("text"));
        if (type.equals("tool")) {
            tool(row, data, events);
        } else if (type.equals("reasoning")) {
            events.say(Role.THINKING, text);
        } else if (type.equals("compaction")) {
            events.add(new Event.Compacted());
        } else if (type.equals("subtask")) {
            events.prompt(text(row, data.text("prompt")), true);
        } else if (!type.equals("text")) {
            if (!BOOKKEEPING_PARTS.contains(type)) {
                events.unknown("part/" + type, data);
            }
        } else if (data.get("synthetic").isTrue()) {
            events.injected(text.text());
        } else if (row.get("message_summary").isTrue()) {
            events.add(new Event.Said(Role.SUMMARY, "compaction", null, text));
        } else if (row.get("message_role").is("user")) {
            events.prompt(text, subagent);
        } else {
            events.say(
                    Role.ASSISTANT, subagent ? text.copyOf("report of " + row.text("session_id"), text.text()) : text);
        }
    }

    private static void tool(Json row, Json data, Events events) {
        Json state = data.get("state");
        String name = data.text("tool");
        if (state.get("status").is("pending")) {
            return;
        }
        ToolUse tool = Tooling.of(
                name, state.get("input"), name.contains("_") && !OWN_TOOLS.contains(name) ? ToolKind.MCP : null);
        events.add(new Event.Called(tool, text(row, PlainText.ofArguments(state.get("input")))));
        if (state.get("status").is("completed") || state.get("status").is("error")) {
            String output = state.get("output").or(state.get("error")).text();
            String report = name.equals("task") ? Markup.inside(output, "task_result") : "";
            Event.Text result = report.isEmpty()
                    ? text(row, output)
                    : text(row, report)
                            .copyOf("report of " + state.get("metadata").text("sessionId"), report);
            // A failed command is "completed" too.
            events.add(new Event.Returned(
                    result,
                    Outcome.of(state.get("status").is("completed")
                            && state.get("metadata").number("exit") == 0)));
        }
    }

    /** A row is updated in place. A fork copies it under a new id, and only its message's time and its words stay. */
    private static Event.Text text(Json row, String text) {
        return new Event.Text(row.text("id"), text)
                .copyOf(AGENT + row.get("message_time").or(row.get("id")).text(), text)
                .mayBeRevised();
    }
}
