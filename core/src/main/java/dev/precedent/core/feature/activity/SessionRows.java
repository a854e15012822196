package dev.precedent.core.feature.activity;

import static java.util.stream.Collectors.toCollection;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Checkpoint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lists a session's entries in the order of its conversation. */
public final class SessionRows {
    private SessionRows() {}

    /** Entries that a rewrite dropped from the transcript come first, and prompts that only a prompt log holds are placed by their time. */
    public static List<EntryRow> of(History history, Session session) throws IOException {
        List<EntryRow> rows = new ArrayList<>();
        for (Checkpoint source : session.transcripts()) {
            rows.addAll(history.entries().rowsOf(source.key()));
        }
        List<Checkpoint> replaced = session.sources().reversed().stream()
                .filter(source ->
                        !source.source().name().side() && history.catalog().isReplaced(source.key()))
                .toList();
        if (!replaced.isEmpty()) {
            Set<Long> present = rows.stream().map(EntryRow::copy).collect(toCollection(HashSet::new));
            for (Checkpoint source : replaced) {
                rows.addAll(
                        0,
                        history.entries().rowsOf(source.key()).stream()
                                .filter(row -> present.add(row.copy()))
                                .toList());
            }
        }
        for (Checkpoint log : session.promptLogs()) {
            history.entries().rowsOf(log.key()).forEach(row -> insertByTime(row, rows));
        }
        return rows;
    }

    private static void insertByTime(EntryRow row, List<EntryRow> rows) {
        int index = rows.size();
        while (index > 0 && rows.get(index - 1).clock() > row.clock()) {
            index--;
        }
        rows.add(index, row);
    }
}
