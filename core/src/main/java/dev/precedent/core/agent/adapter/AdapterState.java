package dev.precedent.core.agent.adapter;

import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * What an adapter remembers between the records of one source. It is saved with the checkpoint.
 *
 * <p>It stays small however long the source grows: a table forgets its oldest row when it is full.
 */
public final class AdapterState {
    private static final int MOST_ROWS = 256;
    private static final String VALUES = "";

    private final Map<String, SequencedMap<String, String>> tables = new TreeMap<>();
    private final Map<Long, ArchivedRow> archived = new LinkedHashMap<>();

    /** A row of an extracted source: what its latest version hashes to, and the lines of all its versions. */
    public record ArchivedRow(long hash, List<Long> lines) {}

    /** The value of this name, or an empty string. */
    public String get(String name) {
        return get(VALUES, name);
    }

    public long number(String name) {
        String value = get(name);
        return value.isEmpty() ? 0 : Long.parseLong(value);
    }

    public void set(String name, String value) {
        put(VALUES, name, value);
    }

    public void set(String name, long value) {
        set(name, Long.toString(value));
    }

    /** The row of a table, or an empty string. */
    public String get(String table, String key) {
        Map<String, String> rows = tables.get(table);
        return rows == null ? "" : rows.getOrDefault(key, "");
    }

    /** Makes this the table's newest row. */
    public void put(String table, String key, String value) {
        put(table, key, value, MOST_ROWS);
    }

    /** The same for a table that keeps another number of rows. All of them are written again at each sync. */
    public void put(String table, String key, String value, int mostRows) {
        SequencedMap<String, String> rows = tables.computeIfAbsent(table, name -> new LinkedHashMap<>());
        rows.putLast(key, value);
        if (rows.size() > mostRows) {
            rows.pollFirstEntry();
        }
    }

    /** Removes a row and returns it, or an empty string. */
    public String remove(String table, String key) {
        Map<String, String> rows = tables.get(table);
        return rows == null ? "" : requireNonNullElse(rows.remove(key), "");
    }

    /** A table's keys, oldest first. */
    public List<String> keys(String table) {
        Map<String, String> rows = tables.get(table);
        return rows == null ? List.of() : List.copyOf(rows.keySet());
    }

    public void clear(String table) {
        tables.remove(table);
    }

    public Set<String> tables() {
        return Collections.unmodifiableSet(tables.keySet());
    }

    /** Not for adapters: an extracted source's rows by the hash of their ids, by which its new records are told apart. */
    public Map<Long, ArchivedRow> rows() {
        return archived;
    }
}
