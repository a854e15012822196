package dev.precedent.core.agent.extract;

import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.model.SourceName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An adapter for a SQLite database of sessions. Only the rows that a subclass selects are ever read. */
public abstract class DatabaseAdapter extends RowAdapter {
    private final String table;
    private final Set<String> otherTables;

    /**
     * @param table the table without which no session can be read
     * @param otherTables those that are read too, or are known to hold no history
     */
    protected DatabaseAdapter(String agent, String format, String table, String... otherTables) {
        super(agent, format);
        this.table = table;
        this.otherTables = Set.of(otherTables);
    }

    protected abstract void extract(Database database, RecordSink sink) throws IOException;

    /** By default a root is the database itself. */
    @Override
    public @Nullable SourceName identify(Path file) {
        return container();
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        try (Database database = new Database(file)) {
            if (database.tables().contains(table)) {
                extract(database, sink);
            } else {
                database.requireEmpty(otherTables);
            }
        }
    }

    @Override
    public List<String> unreadParts(Path file) throws IOException {
        try (Database database = new Database(file)) {
            return database.tablesWithRows(otherTables).stream()
                    .filter(name -> !name.equals(table))
                    .toList();
        }
    }
}
