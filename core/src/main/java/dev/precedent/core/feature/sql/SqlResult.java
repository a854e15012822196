package dev.precedent.core.feature.sql;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.request.Result;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.stream.Stream;

/** The rows of a query. A cell is a string, a number or missing. */
public record SqlResult(List<String> columns, List<List<Json>> rows, boolean timedOut) implements Result {
    static final SqlResult TIMED_OUT = new SqlResult(List.of(), List.of(), true);

    @Override
    public boolean found() {
        return !timedOut;
    }

    public static SqlResult schema() {
        return new SqlResult(
                List.of("table", "columns"),
                Stream.of(SqlTable.values())
                        .map(table -> List.of(
                                Json.of(table.label()),
                                Json.of(table.columns().stream()
                                        .map(column -> column.split(" ", -1)[0])
                                        .collect(joining(", ")))))
                        .toList(),
                false);
    }
}
