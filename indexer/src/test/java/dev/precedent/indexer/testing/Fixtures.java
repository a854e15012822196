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
        TestHome fixture = new TestHome();
        fixture.copyHome(TestHome.FIXTURES.resolve("demo"));
        fixture.copyHome(TestHome.FIXTURES.resolve("more-agents"));
        try (Connection database = openCode(fixture)) {
            execute(database, Files.readString(database(fixture).resolveSibling("opencode.sql")));
        } catch (SQLException | IOException e) {
            throw new IllegalStateException(e);
        }
        return fixture;
    }

    public static Path database(TestHome fixture) {
        return fixture.home.resolve(".local/share/opencode/opencode.db");
    }

    public static Connection openCode(TestHome fixture) throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + database(fixture) + "?journal_mode=WAL&synchronous=OFF");
    }

    public static void execute(Connection database, String statements) throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.executeUpdate(statements);
        }
    }
}
