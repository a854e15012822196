package dev.precedent.core.agent.crush;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.agent.extract.DatabaseAdapter;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a project's database. A reply's row is updated while it streams. */
final class CrushAdapter extends DatabaseAdapter {
    private static final String USAGE = "usage";
    private static final String SUMMARY = "summary";

    /** What Crush says in the user's place after it has summarised a session in mid-turn. */
    private static final String RESUMPTION = "The previous session was interrupted because it got too long";

    /** A command that fails is not flagged as an error. Its output ends in this way. */
    private static final Pattern FAILURE = Pattern.compile(
            "(?m)^(?:Exit code \\d+|Command was aborted before completion)\\s*(?:<cwd>.*</cwd>\\s*)?\\z");

    CrushAdapter() {
        super("crush", "session", "messages", "sessions", "files", "read_files", "goose_db_version");
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.hasColumn("messages", "parts") && sample.hasColumn("sessions", "title");
    }

    @Override
    protected void extract(Database database, RecordSink sink) throws IOException {
        Path file = database.file().toAbsolutePath();
        Json project = FileNames.name(file, 1).equals(".crush")
                ? Json.of(file.resolveSibling("..").normalize().toString())
                : Json.MISSING;
        Map<String, String> versions =
                database.versions("messages", "session_id", "total(updated_at) || ' ' || total(octet_length(parts))");
        for (Json session : database.select("sessions", "where id not like 'title-%' order by rowid desc")) {
            String id = session.text("id");
            if (sink.wants(source(id), session + " " + versions.get(id))) {
                Rows rows = new Rows(
                        source(id), session.only("title", "parent_session_id").with("project", project), sink);
                addMessages(
                        session,
                        database.select("messages", "where session_id = ? order by created_at, rowid", id),
                        rows);
                if (session.number("prompt_tokens") + session.number("completion_tokens") > 0) {
                    rows.add(
                            USAGE, "", session.only("prompt_tokens", "completion_tokens", "cost", "parent_session_id"));
                }
                rows.finish();
            }
        }
    }

    /** Some providers number the calls of each reply from 0, so a row names the reply that its calls or results belong to. */
    private static void addMessages(Json session, List<Json> messages, Rows rows) {
        Json reply = Json.MISSING;
        for (Json message : messages) {
            reply = message.get("role").is("assistant") ? message.get("id") : reply;
            Json parts = message.get("parts").decoded();
            Json data = message.only("role", "model", "created_at")
                    .with("parts", parts)
                    .with("reply", reply);
            if (message.number("is_summary_message") == 0
                    && !session.get("summary_message_id").is(message.text("id"))) {
                rows.add(Row.MESSAGE, message.text("id"), data);
            } else if (parts.items().stream().anyMatch(part -> part.get("type").is("finish"))) {
                rows.add(SUMMARY, message.text("id"), data);
            }
        }
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        MessageEvents message = row.message(state, events);
        events.at(Timestamps.parse(data.get("created_at")));
        events.usingModel(data.text("model"));
        switch (row.kind()) {
            case Row.SESSION -> {
                events.title(
                        data.text("title").replaceFirst("^(?:New|Untitled)(?: Agent)? Session$", ""),
                        Title.Origin.GENERATED);
                events.project(data.text("project"));
                message.subagentOf(data.text("parent_session_id"));
            }
            // The tokens are those of the last request alone. A parent's cost includes its subagents'.
            case USAGE ->
                events.add(new Event.TokenUsage(
                                row.key(),
                                new Tokens(data.number("prompt_tokens"), data.number("completion_tokens"), 0, 0, 0),
                                data.text("parent_session_id").isEmpty()
                                        ? data.get("cost").decimal()
                                        : 0,
                                "",
                                false)
                        .as(Usage.Basis.PARTIAL));
            default -> {
                data.get("parts").items().forEach(part -> part(row, part, message, events));
                if (!data.get("parts").isArray()) {
                    events.unknown("message");
                }
            }
        }
    }

    private static void part(Row row, Json part, MessageEvents message, EventCollector events) {
        Json data = part.get("data");
        String callId =
                row.data().text("reply") + " " + data.any("tool_call_id", "id").text();
        switch (part.text("type")) {
            case "text" -> text(row, data.text("text"), message, events);
            case "reasoning" -> message.thinking(data.text("thinking"));
            case "tool_call" -> {
                if (!data.get("finished").isFalse()) {
                    message.call(callId, data.text("name"), data.get("input"));
                }
            }
            case "tool_result" ->
                result(callId, data.text("content"), data.get("is_error").isTrue(), events);
            case "shell_command" -> {
                message.call(row.key(), "bash", data.only("command"));
                events.result(row.key(), data.text("output"), Outcome.of(data.number("exit_code") == 0));
            }
            case "finish" ->
                events.injected(
                        data.get("reason").is("error") ? data.text("message") + "\n" + data.text("details") : "");
            case "image_url", "binary" -> {}
            default -> events.unknown("part/" + part.text("type"), part);
        }
    }

    private static void text(Row row, String text, MessageEvents message, EventCollector events) {
        if (row.kind().equals(SUMMARY)) {
            message.compaction(text);
        } else if (row.data().get("role").is("assistant")) {
            message.reply(text);
        } else if (row.data().get("role").is("user") && !text.startsWith(RESUMPTION)) {
            message.prompt(text);
        } else {
            events.injected(text);
        }
    }

    private static void result(String callId, String output, boolean isError, EventCollector events) {
        if (isError && (output.equals("User denied permission") || output.equals("Permission denied"))) {
            events.refused(callId, "");
        } else {
            events.result(
                    callId,
                    output,
                    Outcome.of(!isError && !FAILURE.matcher(output).find()));
        }
    }
}
