package dev.precedent.core.agent.goose;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.agent.extract.DatabaseAdapter;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Extracts Goose's sessions. An old file is imported and left in place, and compaction inserts all rows again, so a message is known by its time and role, and both layouts are read into one source.
 */
final class GooseAdapter extends DatabaseAdapter {
    private static final String LEDGER = "usage_ledger";

    GooseAdapter() {
        super(
                "goose",
                "session",
                "messages",
                "sessions",
                LEDGER,
                "schema_version",
                // For a while, these repeated the sessions and messages.
                "threads",
                "thread_messages",
                "provider_inventory_entries",
                "provider_inventory_models");
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        return isOldFile(file) || FileNames.name(file, 0).endsWith(".db") ? container() : null;
    }

    private static boolean isOldFile(Path file) {
        return FileNames.name(file, 0).endsWith(".jsonl");
    }

    @Override
    public boolean ignores(Path file) {
        return FileNames.name(file, 0).endsWith(".backup");
    }

    @Override
    public List<String> unreadParts(Path file) throws IOException {
        return isOldFile(file) ? List.of() : super.unreadParts(file);
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.hasColumn("messages", "content_json")
                || (isOldFile(sample.file())
                        && sample.hasRecord(record -> record.get("working_dir").exists()
                                && record.get("message_count").exists()));
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        if (!isOldFile(file)) {
            super.extract(file, name, sink);
            return;
        }
        List<Json> lines = JsonFiles.lines(file, sink);
        Json header = lines.isEmpty()
                        || !lines.getFirst().isObject()
                        || lines.getFirst().get("role").exists()
                ? Json.MISSING
                : lines.getFirst();
        add(
                header.with("id", Json.of(Markup.before(FileNames.name(file, 0), "."))),
                lines.subList(header.exists() ? 1 : 0, lines.size()),
                List.of(),
                sink);
    }

    @Override
    protected void extract(Database database, RecordSink sink) throws IOException {
        Map<String, String> versions = database.versions("messages", "session_id", "total(octet_length(content_json))");
        for (Json session : database.select("sessions", "order by rowid desc")) {
            String id = session.text("id");
            if (sink.wants(sourceOf(session), session + " " + versions.get(id))) {
                List<Json> messages =
                        database.select("messages", "where session_id = ? order by created_timestamp, id", id).stream()
                                .map(row -> row.only("role")
                                        .with("created", row.get("created_timestamp"))
                                        .with("content", row.get("content_json").decoded())
                                        .with(
                                                "metadata",
                                                row.get("metadata_json").decoded()))
                                .toList();
                add(session, messages, database.select(LEDGER, "where session_id = ? order by rowid", id), sink);
            }
        }
    }

    private SourceName sourceOf(Json session) {
        return source(session.text("id") + " " + origin(session), session.text("id"));
    }

    /** Tells a session from another machine's with the same id. Its folder may change, but an old file has no time of creation. */
    private static String origin(Json session) {
        return (session.text("id").matches("\\d{8}_\\d{1,5}")
                        ? session.any("created_at", "working_dir")
                        : session.get("working_dir"))
                .text();
    }

    /** The settings of a session's extensions may hold keys, so they are left out. */
    private void add(Json session, List<Json> messages, List<Json> ledger, RecordSink sink) {
        Rows rows = new Rows(
                sourceOf(session),
                session.only("name", "description", "user_set_name", "working_dir", "session_type", "parent_session_id")
                        .with(
                                "model",
                                session.get("model_config_json").decoded().get("model_name")),
                sink);
        for (Json message : Compactions.resolve(messages)) {
            if (message.isObject()) {
                rows.add(Row.MESSAGE, message.text("created") + " " + message.text("role"), message);
            } else {
                rows.addUnknown(message);
            }
        }
        if (!messages.isEmpty()) {
            Ledger.add(session, ledger, origin(session), rows);
        }
        rows.finish();
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        MessageEvents message = row.message(state, events);
        switch (row.kind()) {
            case Row.SESSION -> {
                events.title(
                        data.any("name", "description")
                                .text()
                                .replaceFirst("^(?:CLI Session|ACP Session|New Chat|New session \\d+)$", ""),
                        data.number("user_set_name") != 0 ? Title.Origin.CHOSEN : Title.Origin.GENERATED);
                events.project(data.text("working_dir"));
                events.usingModel(data.text("model"));
                events.parent(data.text("parent_session_id"));
                if (data.get("session_type").is("sub_agent")) {
                    message.subagentOf(data.text("parent_session_id"));
                    events.kind(SessionKind.SUBAGENT);
                } else if (data.get("session_type").is("scheduled")) {
                    events.kind(SessionKind.SCRIPTED);
                }
            }
            case Ledger.REQUEST, Ledger.REST -> Ledger.read(row, events);
            default -> Messages.read(data, message, events);
        }
    }
}
