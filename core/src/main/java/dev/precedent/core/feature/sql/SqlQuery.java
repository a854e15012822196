package dev.precedent.core.feature.sql;

import dev.precedent.core.feature.activity.StepReader;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.price.PriceTable;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteLimits;

/** Runs one SQL query on an in-memory database. */
public record SqlQuery(History history, Scope scope, ExcerptFactory excerpts, PriceTable prices, Deadline deadline) {
    private static final int MAX_ROWS = 1_000_000;
    private static final int MAX_VALUE_BYTES = 100 << 20;
    private static final int MAX_CHARACTERS = 256 << 20;

    /** What each cell counts towards {@link #MAX_CHARACTERS}, besides its text. */
    private static final int VALUE_OVERHEAD = 8;

    private static final Pattern COMMENT_OR_QUOTED =
            Pattern.compile("(?s)--[^\\n]*+|/\\*.*?(?:\\*/|\\z)|'[^']*+'|\"[^\"]*+\"|`[^`]*+`|\\[[^\\]]*+]");

    public SqlResult run(String query) throws IOException {
        requireOneSelect(query);
        SQLiteConfig configuration = new SQLiteConfig();
        configuration.setTempStore(SQLiteConfig.TempStore.MEMORY);
        try (SQLiteConnection database = (SQLiteConnection) configuration.createConnection("jdbc:sqlite::memory:")) {
            database.setLimit(SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0);
            database.setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES);
            database.setAutoCommit(false);
            TableLoader loader = new TableLoader(database, query, history, scope, excerpts, prices);
            // Prepare first, so that a syntax error is reported before the tables are loaded.
            try (PreparedStatement statement = database.prepareStatement(query);
                    Statement settings = database.createStatement()) {
                for (Session session : StepReader.originalsFirst(history, scope.sessions())) {
                    if (deadline.passed()) {
                        return SqlResult.TIMED_OUT;
                    }
                    loader.load(session);
                }
                settings.execute("PRAGMA query_only = ON");
                QueryLimits limits = new QueryLimits(deadline);
                ProgressHandler.setHandler(database, QueryLimits.STEPS_BETWEEN_CHECKS, limits);
                try {
                    return read(statement);
                } catch (SQLException e) {
                    if (limits.isOutOfMemory()) {
                        throw new PrecedentException(
                                PrecedentException.Kind.LIMIT,
                                "The query needs over %d MB of memory. Sort or group fewer rows, or shorter values."
                                        .formatted(QueryLimits.MAX_BYTES >> 20),
                                e);
                    }
                    throw e;
                }
            }
        } catch (SQLException e) {
            if (deadline.passed()) {
                return SqlResult.TIMED_OUT;
            }
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?s)^\\[\\w+] [^(]*\\((.*)\\)$", "$1");
            throw new PrecedentException(
                    PrecedentException.Kind.USAGE,
                    "SQLite says: %s. precedent sql alone shows the tables.".formatted(cause),
                    e);
        }
    }

    private static void requireOneSelect(String query) {
        String code = COMMENT_OR_QUOTED.matcher(query).replaceAll(" ").strip();
        if (!code.matches("(?is)(SELECT|WITH|VALUES|EXPLAIN)\\b[^;]*+[;\\s]*+")) {
            throw PrecedentException.usage(
                    "sql runs one SELECT, and can change nothing. precedent sql alone shows the tables.");
        }
    }

    /** An expression can produce control characters, so the result is escaped again. */
    private static SqlResult read(PreparedStatement statement) throws SQLException {
        Redactor escaper = new Redactor(RedactionMode.NONE);
        try (ResultSet results = statement.executeQuery()) {
            List<String> columns = new ArrayList<>();
            for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                columns.add(escaper.line(results.getMetaData().getColumnLabel(column)));
            }
            List<List<Json>> rows = new ArrayList<>();
            long characters = 0;
            while (results.next()) {
                if (rows.size() == MAX_ROWS) {
                    throw PrecedentException.limit("The result has over %d rows. Add a LIMIT.".formatted(MAX_ROWS));
                }
                List<Json> row = new ArrayList<>();
                for (int column = 1; column <= columns.size(); column++) {
                    row.add(
                            switch (results.getObject(column)) {
                                case null -> Json.MISSING;
                                case Number number when Double.isFinite(number.doubleValue()) -> Json.of(number);
                                case byte[] bytes -> Json.of(HexFormat.of().formatHex(bytes));
                                case Object other -> Json.of(escaper.redact(other.toString()));
                            });
                }
                rows.add(row);
                characters += row.stream()
                        .mapToLong(value -> VALUE_OVERHEAD + value.text().length())
                        .sum();
                if (characters > Math.min(MAX_CHARACTERS, Runtime.getRuntime().maxMemory() / 8)) {
                    throw PrecedentException.limit(
                            "The result is too large to hold. Add a LIMIT, or select shorter values.");
                }
            }
            return new SqlResult(columns, rows, false);
        }
    }
}
