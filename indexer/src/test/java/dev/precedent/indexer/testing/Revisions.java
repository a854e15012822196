package dev.precedent.indexer.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Rewrites a fixture's files of every format: as an earlier version of themselves, or with their JSON changed. */
public final class Revisions {
    private Revisions() {}

    public static boolean isDatabase(Path file) {
        return TestHome.unchecked(() -> new String(Files.readAllBytes(file), UTF_8).startsWith("SQLite format 3"));
    }

    /** Cuts a database's longest table, a document's longest list, or any other file's lines, to a share of its length. */
    public static void shorten(Path file, double share) throws IOException, SQLException {
        if (isDatabase(file)) {
            try (Connection database = open(file)) {
                TreeMap<Integer, String> bySize = new TreeMap<>();
                for (String table : names(database, "select name from sqlite_master where type = 'table'")) {
                    bySize.put(
                            names(database, "select rowid from `%s`".formatted(table))
                                    .size(),
                            table);
                }
                Fixtures.execute(
                        database,
                        "delete from `%s` where rowid > %s * (select max(rowid) from `%1$s`)"
                                .formatted(bySize.lastEntry().getValue(), share));
            }
            return;
        }
        String text = Files.readString(file);
        Json document = file.toString().endsWith(".jsonl")
                ? Json.MISSING
                : JsonReader.parse(text).orElse(Json.MISSING);
        Files.writeString(
                file,
                document.exists()
                        ? shortened(document, share).toString()
                        : text.lines()
                                .limit(Math.round(share * text.lines().count()))
                                .map(line -> line + "\n")
                                .collect(joining()));
    }

    private static Json shortened(Json document, double share) {
        if (document.isArray()) {
            return Json.array(document.items()
                    .subList(0, (int) Math.round(share * document.items().size())));
        }
        return document.fields().entrySet().stream()
                .filter(field -> field.getValue().isArray())
                .max(comparingInt(field -> field.getValue().toString().length()))
                .map(list -> document.with(list.getKey(), shortened(list.getValue(), share)))
                .orElse(document);
    }

    /** Changes each document, line or database value that is JSON. */
    public static void changeJson(Path file, UnaryOperator<Json> change) throws IOException, SQLException {
        UnaryOperator<String> ifJson =
                text -> JsonReader.parse(text).map(change).map(Json::toString).orElse(text);
        if (!isDatabase(file)) {
            String text = Files.readString(file);
            Files.writeString(
                    file,
                    JsonReader.parse(text).isPresent()
                            ? ifJson.apply(text) + "\n"
                            : text.lines()
                                    .map(line -> ifJson.apply(line) + "\n")
                                    .collect(joining()));
            return;
        }
        try (Connection database = open(file)) {
            for (String table : names(database, "select name from sqlite_master where type = 'table'")) {
                for (String column : names(database, "select name from pragma_table_info('%s')".formatted(table))) {
                    for (String text : names(
                            database,
                            "select `%s` from `%s` where json_valid(cast(`%1$s` as text))".formatted(column, table))) {
                        try (PreparedStatement update = database.prepareStatement(
                                "update or ignore `%s` set `%s` = ? where cast(`%2$s` as text) = ?"
                                        .formatted(table, column))) {
                            update.setString(1, ifJson.apply(text));
                            update.setString(2, text);
                            update.executeUpdate();
                        }
                    }
                }
            }
        }
    }

    private static Connection open(Path file) throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + file + "?synchronous=OFF");
    }

    private static List<String> names(Connection database, String query) throws SQLException {
        List<String> names = new ArrayList<>();
        try (Statement statement = database.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                names.add(rows.getString(1));
            }
        }
        return names;
    }
}
