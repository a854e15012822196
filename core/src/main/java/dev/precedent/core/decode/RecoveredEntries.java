package dev.precedent.core.decode;

import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What an index knew of a source's lines when their bytes were found to be lost. It is kept in the archive, and stands in
 * for those lines from then on.
 *
 * <p>It is written as JSON lines: each record with its line, then the stretch that they belong to.
 */
public final class RecoveredEntries {
    /**
     * Bytes of a source that are lost.
     *
     * @param to the offset after them
     * @param lastLine the line that holds that offset, which may itself be intact
     */
    public record Stretch(long from, long to, long firstLine, long lastLine) {}

    private final NavigableMap<Long, List<Json>> records = new TreeMap<>();

    /** Each stretch, with whether its records hold all of its text. */
    private final Map<Stretch, Boolean> stretches = new HashMap<>();

    public RecoveredEntries(List<String> lines) {
        Map<Stretch, Json> closings = new LinkedHashMap<>();
        for (String line : new LinkedHashSet<>(lines)) {
            Json json = JsonReader.parse(line).orElse(Json.MISSING);
            if (isRecord(line)) {
                records.computeIfAbsent(json.number("line"), number -> new ArrayList<>())
                        .add(json.get("holds"));
            } else {
                closings.put(
                        new Stretch(
                                json.number("from"),
                                json.number("to"),
                                json.number("first_line"),
                                json.number("last_line")),
                        json);
            }
        }
        closings.forEach((stretch, closing) -> {
            // A stretch whose records were damaged in their turn counts as not salvaged.
            if (records.subMap(stretch.firstLine(), true, stretch.lastLine(), true).values().stream()
                            .mapToInt(List::size)
                            .sum()
                    >= closing.number("records")) {
                stretches.put(stretch, closing.get("whole").isTrue());
            }
        });
    }

    public static boolean isRecord(String line) {
        return line.startsWith("{\"line\":");
    }

    /** A line that holds a snapshot's record, or for a plain text file one of its lines as a JSON string. */
    public static String record(long line, String record) {
        return "{\"line\":" + line + ",\"holds\":" + record + "}";
    }

    public static String closing(Stretch stretch, int records, boolean whole) {
        return "{\"from\":%s,\"to\":%s,\"first_line\":%s,\"last_line\":%s,\"records\":%s,\"whole\":%s}"
                .formatted(stretch.from(), stretch.to(), stretch.firstLine(), stretch.lastLine(), records, whole);
    }

    public boolean isEmpty() {
        return stretches.isEmpty() && records.isEmpty();
    }

    public boolean covers(Stretch lost) {
        return stretches.keySet().stream().anyMatch(known -> known.from() <= lost.from() && known.to() >= lost.to());
    }

    /** Whether all the text was kept of the stretch that holds this offset. */
    public boolean isWholeAt(long offset) {
        List<Boolean> holding = stretches.entrySet().stream()
                .filter(known -> known.getKey().from() <= offset
                        && offset < known.getKey().to())
                .map(Map.Entry::getValue)
                .toList();
        return !holding.isEmpty() && !holding.contains(false);
    }

    /** The saved texts of the lines before this one. */
    public List<String> textsBefore(long line) {
        return records.headMap(line).values().stream()
                .flatMap(List::stream)
                .map(record -> record.isString() ? record.text() : record.text("text"))
                .filter(text -> !text.isEmpty())
                .toList();
    }

    /** What stands in for a line; empty if its own bytes are to be read. */
    Optional<List<Json>> at(long line) {
        if (records.containsKey(line)) {
            return Optional.of(records.get(line));
        }
        return stretches.keySet().stream().anyMatch(lost -> lost.firstLine() <= line && line < lost.lastLine())
                ? Optional.of(List.of())
                : Optional.empty();
    }
}
