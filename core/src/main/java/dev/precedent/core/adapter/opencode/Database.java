package dev.precedent.core.adapter.opencode;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.adapter.Extraction;
import dev.precedent.core.json.Json;
import dev.precedent.core.json.JsonReader;
import dev.precedent.core.model.Folders;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Limits;
import dev.precedent.core.model.SourceName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.sqlite.SQLiteConfig;

/** Makes records of the rows of each session that has changed. A class of its own, so that SQLite loads only here. */
final class Database {
    private static final int BUSY_MILLISECONDS = 2000;

    private final Connection connection;
    private final Path file;
    private final List<String> tables;

    private Database(Connection connection, Path file) throws SQLException {
        this.connection = connection;
        this.file = file;
        tables =
                rows("select name from sqlite_master where name in ('session', 'message', 'part', 'session_message')")
                        .stream()
                        .map(row -> row.text("name"))
                        .toList();
    }

    static boolean isOpenCodes(Path file) {
        try (Connection connection = connect(file)) {
            return new Database(connection, file).tables.containsAll(List.of("session", "message", "part"));
        } catch (SQLException other) {
            return false;
        }
    }

    static void extract(Path file, Extraction extraction) throws IOException {
        try (Connection connection = connect(file)) {
            // One transaction, so that all rows are of one moment.
            connection.setAutoCommit(false);
            new Database(connection, file).extract(extraction);
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Even a read-only connection would create SQLite's log files, so a database that has none is read as a plain file. */
    private static Connection connect(Path file) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setBusyTimeout(BUSY_MILLISECONDS);
        boolean inUse = Files.exists(Path.of(file + "-wal")) || Files.exists(Path.of(file + "-journal"));
        String path = file.toAbsolutePath()
                .toString()
                .replace("%", "%25")
                .replace("?", "%3F")
                .replace("#", "%23");
        return config.createConnection("jdbc:sqlite:file:" + path + (inUse ? "?mode=ro" : "?immutable=1"));
    }

    private void extract(Extraction extraction) throws SQLException, IOException {
        Map<String, String> versions = new HashMap<>();
        for (String table :
                tables.stream().filter(name -> !name.equals("session")).toList()) {
            for (Json row : rows(
                    "select session_id, count(*) || ' ' || total(time_updated) || ' ' || total(octet_length(data)) as version from "
                            + table + " group by session_id")) {
                versions.merge(row.text("session_id"), row.text("version"), (one, other) -> one + " " + other);
            }
        }
        for (Json session :
                tables.isEmpty() ? List.<Json>of() : rows("select * from session order by time_updated desc")) {
            String id = session.text("id");
            SourceName source = SourceName.transcript(OpenCodeAdapter.AGENT, id, id, SourceName.Layout.SNAPSHOT);
            if (extraction.wants(source, Hashes.of(session.toString()) + " " + versions.get(id))) {
                extraction.add(source, record("session", session, Map.of("forked_from", forkedFrom(session))));
                extractMessages(id, record -> extraction.add(source, record));
            }
        }
    }

    /** A fork names no parent, but its first message has the time of the original's. */
    private Json forkedFrom(Json session) throws SQLException {
        List<Json> originals = !session.text("title").contains("(fork #") ? List.of() : rows("""
                select session.id from message join session on session.id = message.session_id
                where session.id != ?1 and session.time_created < (select time_created from session where id = ?1)
                  and message.data ->> '$.time.created' = (select min(data ->> '$.time.created') from message where session_id = ?1)
                order by session.time_created limit 1""", session.text("id"));
        return originals.isEmpty() ? Json.MISSING : originals.getFirst().get("id");
    }

    private void extractMessages(String session, Consumer<Json> records) throws SQLException, IOException {
        Map<String, List<Json>> parts = new LinkedHashMap<>();
        for (Json part : rows("select * from part where session_id = ? order by id", session)) {
            parts.computeIfAbsent(part.text("message_id"), id -> new ArrayList<>())
                    .add(part);
        }
        for (Json row : rows("select * from message where session_id = ? order by time_created, id", session)) {
            Json message = record("message", row, Map.of());
            Json data = message.get("data");
            records.accept(message);
            // A part's record must make sense alone, since its later versions are archived far from its message.
            Map<String, Json> context = new TreeMap<>(Map.of(
                    "message_role",
                    data.get("role"),
                    "message_time",
                    data.get("time").get("created").or(row.get("time_created")),
                    "message_summary",
                    Json.of(data.get("summary").isTrue())));
            for (Json part : requireNonNullElse(parts.remove(row.text("id")), List.<Json>of())) {
                Json record = record("part", part, context);
                records.accept(record);
                spilledOutput(record).ifPresent(records);
            }
        }
        parts.values().forEach(orphans -> orphans.forEach(part -> records.accept(record("part", part, Map.of()))));
        for (Json row : tables.contains("session_message")
                ? rows("select * from session_message where session_id = ? order by id", session)
                : List.<Json>of()) {
            records.accept(record("session_message", row, Map.of()));
        }
    }

    /** Only the name is taken from the row, so that a row cannot point to a file outside OpenCode's own folder. */
    private Optional<Json> spilledOutput(Json part) throws IOException {
        String name =
                Folders.lastName(part.get("data").get("state").get("metadata").text("outputPath"));
        Path output = file.resolveSibling("tool-output").resolve(name.matches("tool_\\w+") ? name : "none");
        if (!Files.isRegularFile(output) || Files.size(output) > Limits.LINE_BYTES) {
            return Optional.empty();
        }
        Map<String, Json> fields = new TreeMap<>(Map.of(
                "type",
                Json.of("tool_output"),
                "id",
                Json.of(name),
                "tool",
                part.get("data").get("tool"),
                "message_time",
                part.get("message_time")));
        fields.put("text", Json.of(Extraction.text(output)));
        return Optional.of(Json.object(fields));
    }

    private static Json record(String table, Json row, Map<String, Json> context) {
        Map<String, Json> fields = row.fields();
        fields.computeIfPresent(
                "data", (name, text) -> JsonReader.parse(text.text()).orElse(text));
        fields.putAll(context);
        fields.put("type", Json.of(table));
        return Json.object(fields);
    }

    private List<Json> rows(String query, String... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            for (int i = 0; i < values.length; i++) {
                statement.setString(i + 1, values[i]);
            }
            List<Json> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery()) {
                ResultSetMetaData columns = result.getMetaData();
                while (result.next()) {
                    Map<String, Json> fields = new LinkedHashMap<>();
                    for (int column = 1; column <= columns.getColumnCount(); column++) {
                        Object value = result.getObject(column);
                        fields.put(
                                columns.getColumnLabel(column),
                                value == null
                                        ? Json.MISSING
                                        : value instanceof Number number
                                                ? Json.of(number)
                                                : Json.of(result.getString(column)));
                    }
                    rows.add(Json.object(fields));
                }
            }
            return rows;
        }
    }
}
