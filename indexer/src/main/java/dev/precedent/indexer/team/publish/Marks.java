package dev.precedent.indexer.team.publish;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.config.TeamSettings;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.team.cluster.PublishedSession;
import dev.precedent.indexer.team.cluster.TeamDocument;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.sqlite.SQLiteConfig;

/**
 * Records in a SQLite file what has been sent to the cluster, and what it has accepted. A mark is the row of one
 * session or entry. A document is recorded before it is sent, so that no crash leaves one there unknown. Changes
 * last from {@link #commit} on.
 */
public final class Marks implements Closeable {
    /** The version of a session, or the hash of an entry, that is not known to have been accepted. */
    static final long PENDING = 0;

    /** The version of a session of which the cluster may hold entries that are not recorded here. */
    static final long UNKNOWN = -1;

    private static final String OWNER = "owner";

    private static final String TABLES = """
    create table if not exists settings (name text primary key, value text not null);
    create table if not exists sessions (key integer primary key, own_key integer, machine text,
        agent text, id text, subagent text, repository text, folder text, version integer);
    create table if not exists entries (session integer, id text, hash integer,
        primary key (session, id)) without rowid;
    """;

    /** A session of this owner, from any machine. The key is that in the team, and the texts are masked. */
    record Row(
            SourceKey key,
            SourceKey ownKey,
            String machine,
            String agent,
            String id,
            String subagent,
            String repository,
            String folder,
            long version) {
        static Row of(TeamDocument session, long version) {
            PublishedSession details = requireNonNull(session.details());
            return new Row(
                    session.sessionKey(),
                    details.key(),
                    session.machine(),
                    requireNonNull(session.agent()),
                    details.id(),
                    details.subagent(),
                    requireNonNull(session.repository()),
                    requireNonNullElse(details.folder(), ""),
                    version);
        }
    }

    private interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Path file;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    private Marks(Path file, String address) {
        this.file = file;
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(10_000);
        config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        try {
            connection = config.createConnection("jdbc:sqlite:" + address);
            try (Statement statement = connection.createStatement()) {
                statement.executeUpdate(TABLES);
            }
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Each index and each name have their own. The caller holds the team lock. */
    public static Marks open(Store store, TeamSettings settings) throws IOException {
        Path file = file(store, settings);
        Disk.createFolder(store.team());
        if (Files.notExists(file)) {
            Disk.openToWrite(file).close();
        }
        Marks marks = new Marks(file, file.toUri().toString());
        marks.set(OWNER, String.valueOf(settings.name()));
        marks.commit();
        return marks;
    }

    /** Makes no file. */
    public static Marks openToRead(Store store, TeamSettings settings) {
        Path file = file(store, settings);
        return new Marks(file, Files.exists(file) ? file.toUri().toString() : ":memory:");
    }

    /** The other names under which this store still has sessions in the index. */
    public static List<String> formerNames(Store store, TeamSettings settings) throws IOException {
        List<String> names = new ArrayList<>();
        for (Path other : Disk.children(store.team())) {
            if (FileNames.name(other, 0).matches(Pattern.quote(settings.index()) + "-\\p{XDigit}{16}\\.db")
                    && !other.equals(file(store, settings))) {
                try (Marks marks = new Marks(other, other.toUri().toString())) {
                    if (!marks.acceptedEntries().isEmpty()) {
                        names.add(marks.setting(OWNER));
                    }
                }
            }
        }
        return names;
    }

    private static Path file(Store store, TeamSettings settings) {
        return store.team()
                .resolve(settings.index() + "-" + HexFormat.of().toHexDigits(Hashes.of(String.valueOf(settings.name())))
                        + ".db");
    }

    /** Empty if it is not set. */
    public String setting(String name) {
        return String.join("", select("select value from settings where name = ?", row -> row.getString(1), name));
    }

    public void set(String name, String value) {
        update("replace into settings values (?, ?)", name, value);
    }

    Map<SourceKey, Row> sessions() {
        return select(
                        "select * from sessions",
                        row -> new Row(
                                new SourceKey(row.getLong(1)),
                                new SourceKey(row.getLong(2)),
                                row.getString(3),
                                row.getString(4),
                                row.getString(5),
                                row.getString(6),
                                row.getString(7),
                                row.getString(8),
                                row.getLong(9)))
                .stream()
                .collect(toMap(Row::key, row -> row));
    }

    void put(Row row) {
        update(
                "replace into sessions values (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                row.key().bits(),
                row.ownKey().bits(),
                row.machine(),
                row.agent(),
                row.id(),
                row.subagent(),
                row.repository(),
                row.folder(),
                row.version());
    }

    void setVersion(SourceKey session, long version) {
        update("update sessions set version = ? where key = ?", version, session.bits());
    }

    void remove(SourceKey session) {
        update("delete from sessions where key = ?", session.bits());
        update("delete from entries where session = ?", session.bits());
    }

    /** The hashes of a session's entries, by id. */
    Map<String, Long> entries(SourceKey session) {
        return select(
                        "select id, hash from entries where session = ?",
                        row -> Map.entry(row.getString(1), row.getLong(2)),
                        session.bits())
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (one, other) -> one, HashMap::new));
    }

    /** How many entries of each session have been accepted. */
    Map<SourceKey, Long> acceptedEntries() {
        return select(
                        "select session, count(*) from entries where hash <> ? group by session",
                        row -> Map.entry(new SourceKey(row.getLong(1)), row.getLong(2)),
                        PENDING)
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    void putEntry(SourceKey session, String id, long hash) {
        update("replace into entries values (?, ?, ?)", session.bits(), id, hash);
    }

    void removeEntry(SourceKey session, String id) {
        update("delete from entries where session = ? and id = ?", session.bits(), id);
    }

    public void commit() {
        try {
            connection.commit();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private void update(String sql, Object... values) {
        try {
            prepared(sql, values).executeUpdate();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private <T> List<T> select(String sql, Reader<T> reader, Object... values) {
        try (ResultSet rows = prepared(sql, values).executeQuery()) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(reader.read(rows));
            }
            return all;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private PreparedStatement prepared(String sql, Object... values) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    private PrecedentException failure(SQLException cause) {
        return new PrecedentException(
                PrecedentException.Kind.IO,
                "Cannot use %s: %s. If it is damaged, delete it; precedent team publish then sends all again."
                        .formatted(file, cause.getMessage()),
                cause);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }
}
