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
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** Reads a project's database. A reply's row is updated while it streams. */
final class CrushAdapter extends DatabaseAdapter {
    private static final String USAGE = "usage";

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
                for (Json message :
                        database.select("messages", "where session_id = ? order by created_at, rowid", id)) {
                    boolean summary = message.number("is_summary_message") != 0
                            || session.get("summary_message_id").is(message.text("id"));
                    rows.add(
                            summary ? "summary" : Row.MESSAGE,
                            message.text("id"),
                            message.only("role", "model", "created_at")
                                    .with("parts", message.get("parts").decoded()));
                }
                if (versions.containsKey(id)) {
                    rows.add(
                            USAGE, "", session.only("prompt_tokens", "completion_tokens", "cost", "parent_session_id"));
                }
                rows.finish();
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
                Consumer<String> onText = row.kind().equals("summary")
                        ? message::compaction
                        : data.get("role").is("user") ? message::prompt : message::reply;
                data.get("parts").items().forEach(part -> part(row.key(), part, onText, message, events));
                if (!data.get("parts").isArray()) {
                    events.unknown("message");
                }
            }
        }
    }

    private static void part(
            String id, Json part, Consumer<String> onText, MessageEvents message, EventCollector events) {
        Json data = part.get("data");
        switch (part.text("type")) {
            case "text" -> onText.accept(data.text("text"));
            case "reasoning" -> message.thinking(data.text("thinking"));
            case "tool_call" -> {
                if (!data.get("finished").isFalse()) {
                    message.call(data.text("id"), data.text("name"), data.get("input"));
                }
            }
            case "tool_result" ->
                message.result(
                        data.text("tool_call_id"),
                        data.text("content"),
                        data.get("is_error").isTrue());
            case "shell_command" -> {
                message.call(id, "bash", data.only("command"));
                message.result(id, data.text("output"), data.number("exit_code") != 0);
            }
            case "finish" ->
                events.injected(
                        data.get("reason").is("error") ? data.text("message") + "\n" + data.text("details") : "");
            case "image_url", "binary" -> {}
            default -> events.unknown("part/" + part.text("type"), part);
        }
    }
}
