package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The start of a file outside the agents' folders, from which its format is detected.
 *
 * @param records those of its first lines that are JSON
 * @param columns the columns of each table, if it is a SQLite database
 */
public record Sample(Path file, String start, List<Json> records, Map<String, Set<String>> columns) {
    public boolean hasRecord(Predicate<Json> test) {
        return records.stream().anyMatch(test);
    }

    /** Whether it starts as JSON does, and has fields with all these names. */
    public boolean hasFields(String... names) {
        return start.matches("(?s)[\\s\uFEFF]*+[\\[{].*")
                && Stream.of(names).allMatch(name -> start.contains('"' + name + '"'));
    }

    public boolean hasColumn(String table, String column) {
        return columns.getOrDefault(table, Set.of()).contains(column);
    }

    /** Tells agents that share a format apart. */
    public boolean isUnder(String... folders) {
        String path = file.toString().replace('\\', '/');
        return Stream.of(folders).anyMatch(folder -> path.contains(folder + "/"));
    }

    /** A file with its native name is the same source as in the agent's folder. Others are named by path. */
    public SourceName name(Adapter adapter, SourceName.Format layout) {
        SourceName known = adapter.identify(file);
        if (known != null
                && known.format() == layout
                && (known.isDistinctive() || !known.subagent().isEmpty())) {
            return known;
        }
        String name = file.resolveSibling(FileNames.uncompressed(file)).toString();
        return SourceName.transcript(adapter.agent(), name, Long.toHexString(Hashes.of(name)), layout);
    }
}
