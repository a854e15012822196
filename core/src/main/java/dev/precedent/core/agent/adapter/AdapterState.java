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
 * Holds an adapter's state between the records of one source, and is saved with the checkpoint. Not thread-safe.
 *
 * <p>Tables are bounded: a full table evicts its oldest row.
 */
public final class AdapterState {
    private static final int MAX_ROWS = 256;
    private static final String VALUES = "";

    private final Map<String, SequencedMap<String, String>> tables = new TreeMap<>();
    private final Map<Long, ArchivedRow> archived = new LinkedHashMap<>();

    /** A row of an extracted source: the hash of its latest version, and the lines of all its versions. */
    public record ArchivedRow(long hash, List<Long> lines) {}

    /** Returns an empty string if the name is not set. */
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

    /** Returns an empty string if there is no such row. */
    public String get(String table, String key) {
        Map<String, String> rows = tables.get(table);
        return rows == null ? "" : rows.getOrDefault(key, "");
    }

    /** Inserts or updates a row, and makes it the newest. */
    public void put(String table, String key, String value) {
        put(table, key, value, MAX_ROWS);
    }

    /** Keep {@code maxRows} small: the whole table is rewritten at each sync. */
    public void put(String table, String key, String value, int maxRows) {
        SequencedMap<String, String> rows = tables.computeIfAbsent(table, name -> new LinkedHashMap<>());
        rows.putLast(key, value);
        if (rows.size() > maxRows) {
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

    /** An extracted source's rows by the hash of their id, for detecting changes. Unbounded; not for adapters. */
    public Map<Long, ArchivedRow> archivedRows() {
        return archived;
    }
}
