package dev.precedent.core.decode;

import dev.precedent.core.model.LineRange;
import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;

/** A record that Precedent appends to a {@code SNAPSHOT} source. The latest lists all undone or deleted lines. */
public final class UndoneLines {
    public static final String ROW_ID = "undone lines";

    private static final String FIELD = "precedent_undone";

    private UndoneLines() {}

    public static Json record(SortedSet<Long> lines) {
        List<LineRange> ranges = new ArrayList<>();
        for (long line : lines) {
            boolean follows = !ranges.isEmpty() && ranges.getLast().last() == line - 1;
            ranges.add(new LineRange(follows ? ranges.removeLast().first() : line, line));
        }
        return Json.object(Map.of(
                FIELD,
                Json.array(ranges.stream()
                        .map(range -> Json.object(
                                new TreeMap<>(Map.of("first", Json.of(range.first()), "last", Json.of(range.last())))))
                        .toList())));
    }

    static boolean is(Json record) {
        return record.get(FIELD).isArray();
    }

    static List<LineRange> ranges(Json record) {
        return record.get(FIELD).items().stream()
                .map(range -> new LineRange(range.number("first"), range.number("last")))
                .toList();
    }
}
