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
 * Holds entries that were copied from the index when their lines were lost from the archive. They are stored in the
 * archive and decoded in place of those lines.
 *
 * <p>The format is JSON lines: each record with its line number, then a trailer for the lost range.
 */
public final class RecoveredEntries {
    /**
     * A range of lost bytes.
     *
     * @param to exclusive
     * @param lastLine the line at {@code to}, which may be intact
     */
    public record LostRange(long from, long to, long firstLine, long lastLine) {}

    private final NavigableMap<Long, List<Json>> records = new TreeMap<>();

    /** Maps each range to whether all of its text was recovered. */
    private final Map<LostRange, Boolean> ranges = new HashMap<>();

    public RecoveredEntries(List<String> lines) {
        Map<LostRange, Json> trailers = new LinkedHashMap<>();
        for (String line : new LinkedHashSet<>(lines)) {
            Json json = JsonReader.parse(line).orElse(Json.MISSING);
            if (isRecord(line)) {
                records.computeIfAbsent(json.number("line"), number -> new ArrayList<>())
                        .add(json.get("holds"));
            } else {
                trailers.put(
                        new LostRange(
                                json.number("from"),
                                json.number("to"),
                                json.number("first_line"),
                                json.number("last_line")),
                        json);
            }
        }
        trailers.forEach((range, trailer) -> {
            // A range whose saved records are themselves damaged counts as not recovered.
            if (records.subMap(range.firstLine(), true, range.lastLine(), true).values().stream()
                            .mapToInt(List::size)
                            .sum()
                    >= trailer.number("records")) {
                ranges.put(range, trailer.get("whole").isTrue());
            }
        });
    }

    public static boolean isRecord(String line) {
        return line.startsWith("{\"line\":");
    }

    /** Formats a record line. It holds a snapshot record or, for a plain text file, a JSON string. */
    public static String record(long line, String record) {
        return "{\"line\":" + line + ",\"holds\":" + record + "}";
    }

    public static String trailer(LostRange range, int records, boolean whole) {
        return "{\"from\":%s,\"to\":%s,\"first_line\":%s,\"last_line\":%s,\"records\":%s,\"whole\":%s}"
                .formatted(range.from(), range.to(), range.firstLine(), range.lastLine(), records, whole);
    }

    public boolean isEmpty() {
        return ranges.isEmpty() && records.isEmpty();
    }

    public boolean covers(LostRange lost) {
        return ranges.keySet().stream().anyMatch(known -> known.from() <= lost.from() && known.to() >= lost.to());
    }

    /** Whether all text was recovered for the range that contains this offset. */
    public boolean isWholeAt(long offset) {
        List<Boolean> complete = ranges.entrySet().stream()
                .filter(known -> known.getKey().from() <= offset
                        && offset < known.getKey().to())
                .map(Map.Entry::getValue)
                .toList();
        return !complete.isEmpty() && !complete.contains(false);
    }

    /** The recovered texts of the lines before this one. */
    public List<String> textsBefore(long line) {
        return records.headMap(line).values().stream()
                .flatMap(List::stream)
                .map(record -> record.isString() ? record.text() : record.text("text"))
                .filter(text -> !text.isEmpty())
                .toList();
    }

    /** The records that replace a line; empty if the line itself is intact. */
    Optional<List<Json>> at(long line) {
        if (records.containsKey(line)) {
            return Optional.of(records.get(line));
        }
        return ranges.keySet().stream().anyMatch(lost -> lost.firstLine() <= line && line < lost.lastLine())
                ? Optional.of(List.of())
                : Optional.empty();
    }
}
