package dev.precedent.indexer.testing;

import dev.precedent.core.agent.adapter.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Lays the fixtures out in a home folder. A database is kept as SQL, so that it can be reviewed. */
public final class Fixtures {
    private Fixtures() {}

    /** The agents whose fixtures share the demo's home folder. */
    public static TestHome ofDemoAgents() {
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

    /** The names of the folders in {@code fixtures/agents}. */
    public static List<String> agents() {
        return FileNames.matching(TestHome.FIXTURES.resolve("agents"), "*").stream()
                .map(folder -> FileNames.name(folder, 0))
                .toList();
    }

    /** Lays out these folders of {@code fixtures/agents}. Those named projects and Downloads are scanned too. */
    public static TestHome of(String... agents) {
        TestHome fixture = new TestHome();
        for (String agent : agents) {
            fixture.copyHome(TestHome.FIXTURES.resolve("agents").resolve(agent));
        }
        for (Path file : TestHome.files(fixture.home)) {
            if (file.toString().endsWith(".sql")) {
                execute(
                        Path.of(file.toString().replaceFirst("\\.sql$", "")),
                        TestHome.unchecked(() -> Files.readString(file)));
                TestHome.unchecked(() -> Files.deleteIfExists(file));
            }
        }
        for (String root : List.of("projects", "Downloads")) {
            TestHome.unchecked(() -> Files.createDirectories(fixture.home.resolve(root)));
        }
        fixture.configure("root = ~/projects\nroot = ~/Downloads\n");
        return fixture;
    }

    /** Runs statements on a database, which is created if it is missing. */
    public static void execute(Path file, String statements) {
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file + "?synchronous=OFF")) {
            execute(database, statements);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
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
