package dev.precedent.cli.render;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Formats rows as aligned columns. */
final class Table {
    private final List<List<String>> rows = new ArrayList<>();

    private int firstRight = -1;
    private int lastRight = -1;

    /** For a range of columns that hold numbers. */
    Table rightAligning(int first, int last) {
        firstRight = first;
        lastRight = last;
        return this;
    }

    Table row(Object... cells) {
        rows.add(Arrays.stream(cells).map(String::valueOf).toList());
        return this;
    }

    @Override
    public String toString() {
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                widths.merge(i, row.get(i).length(), Math::max);
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                String padding =
                        " ".repeat(widths.getOrDefault(i, 0) - row.get(i).length());
                line.append(i >= firstRight && i <= lastRight ? padding + row.get(i) : row.get(i) + padding)
                        .append("  ");
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
