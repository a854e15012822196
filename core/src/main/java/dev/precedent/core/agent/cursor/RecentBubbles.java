package dev.precedent.core.agent.cursor;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Tells which of the editor's bubbles changed since the last extraction, from the table's newest rows alone. Cursor updates
 * a bubble in place while it streams, so each is known by its key, rowid and length.
 */
final class RecentBubbles {
    /** A column that changes when a row is replaced or its length changes. SQLite need not read the value for it. */
    static final String VERSION = "rowid || ' ' || octet_length(value) as version";

    /** The bubbles by key. */
    private final Map<String, String> versions = new TreeMap<>();
    /** The lowest rowid of the newest rows. */
    private final long first;

    private final long firstBefore;
    private final Set<String> stampsBefore;

    /** @param bookmark that of the last extraction, or empty */
    RecentBubbles(Database database, String bookmark) throws IOException {
        List<Json> rows = database.rows("select key, rowid as position, %s from %s where %s order by rowid"
                .formatted(VERSION, EditorChats.TABLE, Database.isRecent(EditorChats.TABLE)));
        rows.stream()
                .filter(row -> row.text("key").startsWith(EditorChats.BUBBLE))
                .forEach(row -> versions.put(row.text("key"), row.text("version")));
        first = rows.isEmpty() ? 0 : rows.getFirst().number("position");
        List<String> words = List.of(bookmark.split(" ", -1));
        firstBefore = bookmark.isEmpty() ? 0 : Long.parseLong(words.getFirst());
        stampsBefore = Set.copyOf(words.subList(1, words.size()));
    }

    /** For each chat, text that changes when one of its recent bubbles does. */
    Map<String, String> byChat() {
        return versions.keySet().stream()
                .collect(groupingBy(key -> key.split(":", -1)[1], mapping(this::stamp, joining(" "))));
    }

    boolean hasChanged(String key, long rowid) {
        return versions.containsKey(key) ? !stampsBefore.contains(stamp(key)) : rowid >= firstBefore;
    }

    String bookmark() {
        return Stream.concat(
                        Stream.of(Long.toString(first)),
                        versions.keySet().stream().map(this::stamp))
                .collect(joining(" "));
    }

    private String stamp(String key) {
        return Long.toHexString(Hashes.of(key, versions.getOrDefault(key, "")));
    }
}
