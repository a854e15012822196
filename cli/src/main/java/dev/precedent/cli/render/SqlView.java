package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.sql.SqlResult;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.stream.Stream;

/** Formats the rows of a SQL query as a table or as CSV. */
public final class SqlView {
    private static final int MAX_CELL_WIDTH = 100;

    private SqlView() {}

    public static String table(SqlResult result, boolean abridged) {
        Table table = new Table().row(result.columns().toArray());
        boolean cut = false;
        for (List<Json> row : result.rows()) {
            List<String> cells = row.stream()
                    .map(cell -> Unicode.abbreviate(cell.text(), abridged ? MAX_CELL_WIDTH : Integer.MAX_VALUE))
                    .toList();
            cut |= cells.stream().anyMatch(cell -> cell.length() > MAX_CELL_WIDTH - 5 && cell.endsWith("…"));
            table.row(cells.toArray());
        }
        return table
                + (abridged
                        ? Amounts.count(result.rows().size(), "row")
                                + (cut ? "; --json and --as csv give whole cells" : "") + "\n"
                        : "");
    }

    public static String csv(SqlResult result) {
        return Stream.concat(Stream.of(result.columns().stream().map(Json::of).toList()), result.rows().stream())
                .map(row -> row.stream().map(SqlView::cell).collect(joining(",")) + "\r\n")
                .collect(joining());
    }

    /** Prefixes an apostrophe to text that a spreadsheet would otherwise evaluate as a formula. */
    private static String cell(Json value) {
        String text = value.isString() && value.text().matches("(?s)(\\s*+[-=+@＝＋－＠]|[\\t\\n]).*")
                ? "'" + value.text()
                : value.text();
        return text.chars().anyMatch(c -> "\",;\n\t".indexOf(c) >= 0) ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
