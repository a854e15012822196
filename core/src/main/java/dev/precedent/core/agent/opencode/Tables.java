package dev.precedent.core.agent.opencode;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the changed sessions from the tables of OpenCode 1, OpenCode 2 or both. */
record Tables(String agent, Database database) {
    private static final List<String> SESSION_TABLES = List.of("session", "session_v2");
    private static final List<String> ROW_TABLES = List.of("message", "part", "session_message", "session_part");
    private static final String INBOX = "session_inbox";

    /** Tables of credentials, settings, state or duplicated data. */
    private static final Set<String> NO_HISTORY = Set.of(
            "__drizzle_migrations",
            "account",
            "account_state",
            "blob",
            "blob_ref",
            "control_account",
            "credential",
            "data_migration",
            "event",
            "event_sequence",
            "instruction_blob",
            "instruction_entry",
            "instruction_state",
            "job",
            "kv",
            "migration",
            "permission",
            "project",
            "project_directory",
            "schedule",
            "session_context_epoch",
            "session_share",
            "todo",
            "workspace",
            "worktree");

    static Set<String> known() {
        return Stream.of(SESSION_TABLES, ROW_TABLES, List.of(INBOX), NO_HISTORY)
                .flatMap(Collection::stream)
                .collect(toSet());
    }

    void extract(RecordSink sink) throws IOException {
        Map<String, String> versions = versions();
        if (versions.isEmpty()) {
            database.requireEmpty(known());
        }
        Map<String, Json> sessions = new LinkedHashMap<>();
        for (String table : SESSION_TABLES.reversed()) {
            database.select(table, "order by id").forEach(session -> sessions.putIfAbsent(session.text("id"), session));
        }
        versions.keySet().forEach(id -> sessions.putIfAbsent(id, Json.object(Map.of("id", Json.of(id)))));
        for (Map.Entry<String, Json> session : sessions.entrySet()) {
            String id = session.getKey();
            SourceName source = SourceName.transcript(agent, id, id, SourceName.Format.SNAPSHOT);
            if (sink.wants(source, Hashes.of(session.getValue().toString()) + " " + versions.get(id))) {
                extract(
                        session.getValue(),
                        new SessionRecords(source, sink, database.file().resolveSibling(".")));
            }
        }
    }

    /** Maps each session to a version string that changes when its rows do. */
    private Map<String, String> versions() throws IOException {
        Map<String, String> versions = database.versions(INBOX, "session_id", "max(id)");
        for (String table : ROW_TABLES) {
            String measure = (database.columns(table).contains("time_updated") ? "total(time_updated) || ' ' || " : "")
                    + "total(octet_length(data))";
            String session = database.columns(table).contains("session_id")
                    ? "session_id"
                    : "(select session_id from session_message where id = message_id)";
            database.versions(table, session, measure)
                    .forEach((id, version) -> versions.merge(id, version, (one, other) -> one + " " + other));
        }
        return versions;
    }

    private void extract(Json session, SessionRecords records) throws IOException {
        String id = session.text("id");
        List<Json> v1 = database.select("message", "where session_id = ? order by time_created, id", id);
        List<Json> parts = database.select("part", "where session_id = ? order by id", id);
        List<Json> v2 = v2Messages(id);
        Json revert = JsonReader.parse(session.text("revert")).orElse(Json.MISSING);
        boolean migrated = !database.select("session_v2", "where id = ?", id).isEmpty();
        Migration migration = new Migration(v1, parts, v2);
        Set<String> undone = SessionRecords.from(revert.text("messageID"), migrated ? v2 : v1);
        records.session(session, session.get("fork_session_id").exists() ? Json.MISSING : forkedFrom(session));
        records.messages(
                v1, parts, migrated ? migration.undoneInV1(undone, migratedAt()) : undone, revert.text("partID"));
        for (Json message : v2) {
            records.v2Message(
                    message,
                    migration.isCopy(message),
                    undone.contains(message.text("id")),
                    session.text("project_id"));
        }
        records.finish();
    }

    /** Merges in the parts from {@code session_part}, and appends the undelivered prompts. */
    private List<Json> v2Messages(String session) throws IOException {
        Map<String, List<Json>> parts = database
                .select(
                        "session_part",
                        "where message_id in (select id from session_message where session_id = ?) order by ordinal",
                        session)
                .stream()
                .collect(groupingBy(part -> part.text("message_id")));
        List<Json> messages = new ArrayList<>();
        for (Json row : database.select("session_message", "where session_id = ? order by id", session)) {
            List<Json> content = parts.getOrDefault(row.text("id"), List.of()).stream()
                    .map(part -> part.get("data")
                            .with("type", part.get("data").get("type").or(part.get("type"))))
                    .toList();
            messages.add(
                    content.isEmpty() ? row : row.with("data", row.get("data").with("content", Json.array(content))));
        }
        messages.sort(comparingLong(row -> row.number("seq")));
        for (Json row : database.select(INBOX, "where session_id = ? and type = 'user' order by id", session)) {
            Json payload = JsonReader.parse(row.text("payload")).orElse(Json.MISSING);
            messages.add(row.with("payload", Json.MISSING).with("data", payload));
        }
        return messages;
    }

    private long migratedAt() throws IOException {
        return !database.tables().contains("kv")
                ? 0
                : database.rows("select time_updated from kv where key = 'migration.v1-v2'").stream()
                        .mapToLong(row -> row.number("time_updated"))
                        .sum();
    }

    /** A fork in OpenCode 1 names no parent, but its first message has the time of the original's. */
    private Json forkedFrom(Json session) throws IOException {
        List<Json> originals = !session.text("title").contains("(fork #")
                        || !database.tables().containsAll(List.of("session", "message"))
                ? List.of()
                : database.rows("""
                        select session.id from message join session on session.id = message.session_id
                        where session.id != ?1 and session.time_created < (select time_created from session where id = ?1)
                          and message.data ->> '$.time.created' = (select min(data ->> '$.time.created') from message where session_id = ?1)
                        order by session.time_created limit 1""", session.text("id"));
        return originals.isEmpty() ? Json.MISSING : originals.getFirst().get("id");
    }
}
