package dev.precedent.core.agent.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.model.Limits;
import dev.precedent.core.text.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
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
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** Reads a SQLite database in one read-only transaction. A separate class, so that SQLite is loaded only if needed. */
public final class Database implements AutoCloseable {
    private static final int BUSY_MILLISECONDS = 2000;
    private static final int ZSTD_MAGIC = 0x28B52FFD;
    private static final int MAX_VALUE_BYTES = 4 * Limits.LINE_BYTES;

    /** Rows are updated in place only while they are new. Between one and two times this many count as new. */
    private static final int RECENT_ROWS = 1024;

    private final Path file;
    private final Connection connection;
    private final @Nullable Path copy;
    /** The copy may hold a login, so it is also deleted when the process is stopped. */
    private final Thread cleanUp = new Thread(this::deleteFiles);

    private final Set<String> tables = new TreeSet<>();

    /**
     * Even a read-only connection would create SQLite's WAL files. So a database without them is opened as immutable,
     * and one with a WAL but no WAL index, as after copying, is read from a temporary copy.
     */
    public Database(Path file) throws IOException {
        this.file = file;
        Path real = file.toRealPath();
        boolean hasWal = Files.exists(Path.of(real + "-wal"));
        copy = hasWal && Files.notExists(Path.of(real + "-shm"))
                ? Files.createTempDirectory("precedent").resolve("copy.db")
                : null;
        try {
            if (copy != null) {
                Runtime.getRuntime().addShutdownHook(cleanUp);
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
        Connection connection = config.createConnection("jdbc:sqlite:file:" + path
                + (inUse
                        ? "?mode=ro" + (Files.exists(Path.of(file + "-shm")) ? "&readonly_shm=1" : "")
                        : "?immutable=1"));
        // One transaction, so that all rows are consistent.
        connection.setAutoCommit(false);
        return connection;
    }

    public Path file() {
        return file;
    }

    public Set<String> tables() {
        return tables;
    }

    public Set<String> columns(String table) throws IOException {
        return rows("select name from pragma_table_info(?)", table).stream()
                .map(row -> row.text("name"))
                .collect(toSet());
    }

    /** The tables that have rows, apart from the given ones. */
    public List<String> tablesWithRows(Set<String> except) throws IOException {
        List<String> found = new ArrayList<>();
        for (String table : tables) {
            if (!except.contains(table) && hasRows(table)) {
                found.add(table);
            }
        }
        return found;
    }

    /** Fails if any other table has rows, since those may be history in a layout that is not known. */
    public void requireEmpty(Set<String> except) throws IOException {
        List<String> unread = tablesWithRows(except);
        if (!unread.isEmpty()) {
            throw new IOException("no table of messages is known, but there are rows in " + String.join(", ", unread));
        }
    }

    /**
     * Maps each value of a column to text that changes when one of its rows is added or deleted, or a recent one is updated.
     * With an index on that column, it reads only the index and the recent rows.
     *
     * @param measure an aggregate that an update changes
     */
    public Map<String, String> versions(String table, String column, String measure) throws IOException {
        Map<String, String> versions = new TreeMap<>();
        String all =
                "select %s as id, count(*) || ' ' || max(rowid) as version from %s group by 1".formatted(column, table);
        String recent = "select +%s as id, %s as version from %s where %s group by 1"
                .formatted(column, measure, table, isRecent(table));
        for (String query : tables.contains(table) ? List.of(all, recent) : List.<String>of()) {
            rows(query)
                    .forEach(row ->
                            versions.merge(row.text("id"), row.text("version"), (one, other) -> one + " " + other));
        }
        return versions;
    }

    /** A condition for a table's newest rows. Its limit moves in steps, so that most writes leave the set as it was. */
    public static String isRecent(String table) {
        return "rowid > ((select max(rowid) from %s) / %d - 1) * %d".formatted(table, RECENT_ROWS, RECENT_ROWS);
    }

    private boolean hasRows(String table) throws IOException {
        return !rows("select 1 from \"" + table.replace("\"", "\"\"") + "\" limit 1")
                .isEmpty();
    }

    /** The rows that a clause selects; none if there is no such table. */
    public List<Json> select(String table, String clause, String... values) throws IOException {
        return tables.contains(table) ? rows("select * from " + table + " " + clause, values) : List.of();
    }

    public List<Json> rows(String query, String... values) throws IOException {
        return query(query, Database::row, values);
    }

    /** The first column of the first row that a query selects, with the JSON in it parsed; or missing. */
    public Json value(String query, String... values) throws IOException {
        return query(
                        query,
                        result -> Json.of(requireNonNullElse(result.getString(1), ""))
                                .decoded(),
                        values)
                .stream()
                .filter(value -> !value.is(""))
                .findFirst()
                .orElse(Json.MISSING);
    }

    /** The same as text, for a value that may be compressed with zstd. */
    public String text(String query, String... values) throws IOException {
        byte[] bytes = query(query, result -> requireNonNullElse(result.getBytes(1), new byte[0]), values).stream()
                .findFirst()
                .orElse(new byte[0]);
        if (bytes.length < Integer.BYTES || ByteBuffer.wrap(bytes).getInt() != ZSTD_MAGIC) {
            return new String(bytes, UTF_8);
        }
        try (InputStream in = new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(bytes))) {
            byte[] plain = in.readNBytes(MAX_VALUE_BYTES);
            if (in.read() >= 0) {
                throw new IOException("a value is too large to read");
            }
            return new String(plain, UTF_8);
        }
    }

    private interface RowReader<T> {
        T read(ResultSet result) throws SQLException;
    }

    private <T> List<T> query(String query, RowReader<T> reader, String... values) throws IOException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            for (int i = 0; i < values.length; i++) {
                statement.setString(i + 1, values[i]);
            }
            List<T> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    rows.add(reader.read(result));
                }
            }
            return rows;
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Parses the JSON in a column named {@code data}. */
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
        fields.computeIfPresent("data", (name, text) -> text.decoded());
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

    private void deleteCopy() {
        if (copy != null) {
            deleteFiles();
            Runtime.getRuntime().removeShutdownHook(cleanUp);
        }
    }

    private void deleteFiles() {
        Path folder = requireNonNull(requireNonNull(copy).getParent());
        FileNames.matching(folder, "*").forEach(part -> part.toFile().delete());
        folder.toFile().delete();
    }
}
