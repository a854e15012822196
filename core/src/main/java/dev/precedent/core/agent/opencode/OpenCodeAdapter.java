package dev.precedent.core.agent.opencode;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Identifies OpenCode's databases and older files, and dispatches the records made from their rows. */
public final class OpenCodeAdapter implements Adapter {
    static final String AGENT = "opencode";

    private static final String STORAGE = "/storage";

    private final String agent;

    /** @param agent OpenCode, or a fork that gives its folder and databases its own name */
    public OpenCodeAdapter(String agent) {
        this.agent = agent;
    }

    @Override
    public String agent() {
        return agent;
    }

    /** The databases and the older files. {@code variable} may name another database. */
    public List<Root> roots(Home home, String variable) {
        Path folder = home.data().resolve(agent);
        String override = home.variables().getOrDefault(variable, "");
        List<Path> roots = new ArrayList<>(List.of(folder.resolve(override.isBlank() ? agent + ".db" : override)));
        // Each release channel but the main one has a database of its own.
        roots.addAll(FileNames.matching(folder, agent + "*.db"));
        roots.addAll(FileNames.matching(folder.resolve("storage"), "session"));
        return Root.of(this, roots);
    }

    /** The files of a fork of OpenCode differ only in their place or name. */
    @Override
    public @Nullable SourceName detect(Sample sample) {
        Set<String> tables = sample.columns().keySet();
        boolean format = Storage.isSession(sample.file())
                || tables.containsAll(List.of("session", "message", "part"))
                || tables.containsAll(List.of("session_v2", "session_message"));
        return format
                        && (agent.equals(AGENT)
                                || sample.isUnder("/" + agent)
                                || FileNames.name(sample.file(), 0).startsWith(agent))
                ? sample.name(this, SourceName.Format.SNAPSHOT)
                : null;
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        if (Storage.isSession(file)) {
            return SourceName.transcript(
                    agent, Storage.id(file) + STORAGE, Storage.id(file), SourceName.Format.SNAPSHOT);
        }
        return file.toString().replace('\\', '/').contains("/storage/session/")
                ? null
                : SourceName.transcript(agent, "database", "", SourceName.Format.SNAPSHOT);
    }

    @Override
    public List<Path> companions(Path file) {
        return Storage.isSession(file) ? Storage.companions(file) : List.of();
    }

    @Override
    public List<String> unreadParts(Path file) throws IOException {
        if (Storage.isSession(file) || Files.size(file) == 0) {
            return List.of();
        }
        try (Database database = new Database(file)) {
            return database.tablesWithRows(Tables.known());
        }
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        if (Storage.isSession(file)) {
            Storage.extract(file, requireNonNull(identify(file)), sink);
        } else if (Files.size(file) > 0) {
            try (Database database = new Database(file)) {
                new Tables(agent, database).extract(sink);
            }
        }
    }

    @Override
    public String rowId(SourceName source, Json record) {
        return SessionRecords.rowId(record);
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json row = record.json();
        Content content = new Content(record, state, events);
        switch (row.text("type")) {
            case "session" -> content.session();
            case "message" -> content.message(row.get("data"));
            case "part" -> content.part(row.text("id"), row.get("data"), row.text("message_role"));
            case "session_message" -> V2Messages.read(row, content, events);
            case "tool_output" ->
                events.unpaired(
                        Role.TOOL_RESULT,
                        ToolDescriptions.of(row.text("tool"), Json.MISSING),
                        content.text(row.text("id"), row.text("text")));
            default -> events.unknown(row.text("type"));
        }
        events.at(Timestamps.parse(content.time()));
    }
}
