package dev.precedent.indexer.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Lays the fixtures out in a home folder. The OpenCode database is kept as SQL, so that it can be reviewed. */
public final class Fixtures {
    private Fixtures() {}

    public static TestHome ofEveryAgent() {
        TestHome bench = new TestHome();
        bench.copyHome(TestHome.FIXTURES.resolve("demo"));
        bench.copyHome(TestHome.FIXTURES.resolve("more-agents"));
        try (Connection database = openCode(bench)) {
            execute(database, Files.readString(database(bench).resolveSibling("opencode.sql")));
        } catch (SQLException | IOException e) {
            throw new IllegalStateException(e);
        }
        return bench;
    }

    public static Path database(TestHome bench) {
        return bench.home.resolve(".local/share/opencode/opencode.db");
    }

    public static Connection openCode(TestHome bench) throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + database(bench) + "?journal_mode=WAL&synchronous=OFF");
    }

    public static void execute(Connection database, String statements) throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.executeUpdate(statements);
        }
    }
}
