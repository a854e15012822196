package dev.precedent.core.feature.sql;

import dev.precedent.core.model.Labelled;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tables, each with its columns. Times are ISO 8601 in UTC, and {@code session} is a session's key. */
public enum SqlTable implements Labelled {
    SESSIONS(
            "key id agent kind project title model started ended parent file #on_disk #messages #tool_calls #edits #failures importance"),
    MESSAGES("ref session agent time role subtype model branch #abandoned text"),
    TOOL_CALLS("ref session agent time tool kind status files input output"),
    COMMANDS("ref session agent time program command status #exit_code"),
    USAGE(
            "ref session agent time model #input #output #cache_read #cache_write #reasoning %cost #context #context_limit %estimated_cost");

    /** Column names. The prefix {@code #} means INTEGER and {@code %} REAL; the others are TEXT. */
    private final String columns;

    SqlTable(String columns) {
        this.columns = columns;
    }

    /** As in {@code CREATE TABLE}. */
    public List<String> columns() {
        return Stream.of(columns.split(" ", -1))
                .map(column -> switch (column.charAt(0)) {
                    case '#' -> column.substring(1) + " INTEGER";
                    case '%' -> column.substring(1) + " REAL";
                    default -> column + " TEXT";
                })
                .toList();
    }

    boolean isNamedIn(String query) {
        return Pattern.compile("(?i)\\b" + label() + "\\b").matcher(query).find();
    }
}
