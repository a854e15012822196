package dev.precedent.core.agent.openclaw;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the database of newer builds, whose rows are the lines of a transcript. It also holds credentials. */
final class EventTableAdapter implements Adapter {
    private static final String PREFIX = "events:";
    private static final String TABLE = "transcript_events";
    /** Each row holds a whole transcript, as a file of that kind would. */
    private static final List<String> ARCHIVES =
            List.of("session_transcript_archives", "session_transcript_cold_archives");
    /** The tables that hold logins, settings, the state of sessions, or indexes. */
    private static final Pattern NO_HISTORY = Pattern.compile(
            "(?:auth|memory|standing|board|cache|heartbeat|trajectory|acp|context_engine|message_tool|schema)_.*|conversations|conversation_deliveries"
                    + "|session_(?!transcript_|message|event).*|session_transcript_(?:fts|index|active).*|transcript_(?:event_identities|rewrite_watermarks)");

    @Override
    public String agent() {
        return OpenClawAdapter.AGENT;
    }

    @Override
    public boolean owns(SourceName source) {
        return source.name().startsWith(PREFIX);
    }

    @Override
    public SourceName identify(Path file) {
        return source("");
    }

    private SourceName source(String session) {
        return SourceName.transcript(agent(), PREFIX + session, session, SourceName.Format.SNAPSHOT);
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasColumn(TABLE, "event_json") ? source("") : null;
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        try (Database database = new Database(file)) {
            if (!database.tables().contains(TABLE)) {
                database.requireEmpty(knownTables(database));
            }
            Map<String, String> versions = database.versions(TABLE, "session_id", "total(octet_length(event_json))");
            for (String table : ARCHIVES) {
                database.versions(table, "session_id", "count(*)")
                        .forEach((id, version) -> versions.merge(id, version, String::concat));
            }
            Map<String, Json> descriptions = descriptions(database);
            for (Map.Entry<String, String> session : versions.entrySet()) {
                SourceName source = source(session.getKey());
                Json description = descriptions.getOrDefault(session.getKey(), Json.MISSING);
                if (sink.wants(source, session.getValue() + description)) {
                    Set<String> lines = lines(database, session.getKey());
                    lines.forEach(line -> sink.add(source, line));
                    if (description.exists() && !lines.isEmpty()) {
                        sink.add(source, description.toString());
                    }
                }
            }
        }
    }

    @Override
    public List<String> unreadParts(Path file) throws IOException {
        try (Database database = new Database(file)) {
            return database.tablesWithRows(knownTables(database));
        }
    }

    private static Set<String> knownTables(Database database) {
        return database.tables().stream()
                .filter(table -> table.equals(TABLE)
                        || ARCHIVES.contains(table)
                        || NO_HISTORY.matcher(table).matches())
                .collect(toSet());
    }

    /** The title and parent of the sessions that have one, by id. */
    private static Map<String, Json> descriptions(Database database) throws IOException {
        Map<String, Json> descriptions = new HashMap<>();
        if (database.columns("session_nodes").containsAll(List.of("label", "spawned_by", "current_session_id"))) {
            database.rows("""
                    select ? as type, node.current_session_id as id, node.label as title, parent.current_session_id as parent
                    from session_nodes node left join session_nodes parent on parent.session_key = node.spawned_by
                    where node.label is not null or node.spawned_by is not null""", Entries.DESCRIPTION).forEach(row -> descriptions.put(row.text("id"), row));
        }
        return descriptions;
    }

    /** A session's entries, wherever they are now. A large one is compressed. */
    private static Set<String> lines(Database database, String session) throws IOException {
        List<String> values = new ArrayList<>();
        for (String table : ARCHIVES) {
            values.addAll(values(database, table, "archive_blob", session, "rowid"));
        }
        String event =
                database.columns(TABLE).contains("event_zstd") ? "coalesce(event_json, event_zstd)" : "event_json";
        return Stream.concat(
                        values.stream()
                                .flatMap(String::lines)
                                .map(line -> Json.of(line).decoded())
                                .map(Entries::unwrapped),
                        values(database, TABLE, event, session, "seq").stream()
                                .map(text -> Json.of(text).decoded()))
                .filter(Json::exists)
                .map(Json::toString)
                .collect(toCollection(LinkedHashSet::new));
    }

    private static List<String> values(Database database, String table, String column, String session, String order)
            throws IOException {
        List<String> values = new ArrayList<>();
        if (database.tables().contains(table)) {
            for (Json row : database.rows(
                    "select rowid as position from %s where session_id = ? order by %s".formatted(table, order),
                    session)) {
                values.add(database.text(
                        "select %s from %s where rowid = ?".formatted(column, table), row.text("position")));
            }
        }
        return values;
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Entries.read(record, state, events);
    }
}
