package dev.precedent.core.agent.opencode;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** Reads a SQLite database in one read-only transaction. A separate class, so that SQLite is loaded only if needed. */
final class Database implements AutoCloseable {
    private static final int BUSY_MILLISECONDS = 2000;
    private static final List<String> LOG_SUFFIXES = List.of("-wal", "-shm", "-journal");

    private final Connection connection;
    private final @Nullable Path copy;
    private final Set<String> tables = new TreeSet<>();

    /**
     * Even a read-only connection would create SQLite's WAL files. So a database without them is opened as immutable,
     * and one with a WAL but no WAL index, as after copying, is read from a temporary copy.
     */
    Database(Path file) throws IOException {
        Path real = file.toRealPath();
        boolean hasWal = Files.exists(Path.of(real + "-wal"));
        copy = hasWal && Files.notExists(Path.of(real + "-shm"))
                ? Files.createTempDirectory("precedent").resolve("copy.db")
                : null;
        try {
            if (copy != null) {
                Files.copy(real, copy);
                Files.copy(Path.of(real + "-wal"), Path.of(copy + "-wal"));
            }
            connection = connect(requireNonNullElse(copy, real), hasWal || Files.exists(Path.of(real + "-journal")));
        } catch (IOException | SQLException e) {
            deleteCopy();
            throw new IOException(e.getMessage(), e);
        }
        try {
            rows("select name from sqlite_master where type = 'table' and name not like 'sqlite_%'")
                    .forEach(row -> tables.add(row.text("name")));
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private static Connection connect(Path file, boolean inUse) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setBusyTimeout(BUSY_MILLISECONDS);
        String path = file.toString().replace("%", "%25").replace("?", "%3F").replace("#", "%23");
        Connection connection =
                config.createConnection("jdbc:sqlite:file:" + path + (inUse ? "?mode=ro" : "?immutable=1"));
        // One transaction, so that all rows are consistent.
        connection.setAutoCommit(false);
        return connection;
    }

    Set<String> tables() {
        return tables;
    }

    boolean hasRows(String table) throws IOException {
        return !rows("select 1 from \"" + table.replace("\"", "\"\"") + "\" limit 1")
                .isEmpty();
    }

    /** The rows that a clause selects; none if there is no such table. */
    List<Json> select(String table, String clause, String... values) throws IOException {
        return tables.contains(table) ? rows("select * from " + table + " " + clause, values) : List.of();
    }

    List<Json> rows(String query, String... values) throws IOException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            for (int i = 0; i < values.length; i++) {
                statement.setString(i + 1, values[i]);
            }
            List<Json> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    rows.add(row(result));
                }
            }
            return rows;
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** The column {@code data} holds JSON. */
    private static Json row(ResultSet result) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        Map<String, Json> fields = new LinkedHashMap<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            Object value = result.getObject(column);
            fields.put(
                    columns.getColumnLabel(column),
                    value == null
                            ? Json.MISSING
                            : value instanceof Number number ? Json.of(number) : Json.of(result.getString(column)));
        }
        fields.computeIfPresent(
                "data", (name, text) -> JsonReader.parse(text.text()).orElse(text));
        return Json.object(fields);
    }

    @Override
    public void close() throws IOException {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        } finally {
            deleteCopy();
        }
    }

    private void deleteCopy() throws IOException {
        if (copy != null) {
            for (String suffix : LOG_SUFFIXES) {
                Files.deleteIfExists(Path.of(copy + suffix));
            }
            Files.deleteIfExists(copy);
            Files.delete(requireNonNull(copy.getParent()));
        }
    }
}
