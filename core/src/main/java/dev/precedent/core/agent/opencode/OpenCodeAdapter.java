package dev.precedent.core.agent.opencode;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds OpenCode's databases and older files, and dispatches the records made from their rows. */
public final class OpenCodeAdapter implements Adapter {
    static final String AGENT = "opencode";

    private static final String STORAGE = "/storage";

    @Override
    public String agent() {
        return AGENT;
    }

    @Override
    public List<Path> roots(Home home) {
        Path folder = home.resolve("XDG_DATA_HOME", ".local/share").resolve("opencode");
        String override = home.variables().getOrDefault("OPENCODE_DB", "");
        Set<Path> roots = new LinkedHashSet<>();
        roots.add(folder.resolve(override.isBlank() ? "opencode.db" : override));
        // Each release channel but the main one has a database of its own.
        roots.addAll(FileNames.matching(folder, "opencode*.db"));
        roots.addAll(FileNames.matching(folder.resolve("storage"), "session"));
        return List.copyOf(roots);
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        if (Storage.isSession(file)) {
            return SourceName.transcript(
                    AGENT, Storage.id(file) + STORAGE, Storage.id(file), SourceName.Format.SNAPSHOT);
        }
        return file.toString().replace('\\', '/').contains("/storage/session/")
                ? null
                : SourceName.transcript(AGENT, "database", "", SourceName.Format.SNAPSHOT);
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
            return new Tables(database, file).unread();
        }
    }

    @Override
    public boolean recognisesRecord(Json record) {
        return false;
    }

    @Override
    public boolean recognisesFile(Path file, String start) {
        if (!start.startsWith("SQLite format 3")) {
            return Storage.isSession(file);
        }
        try (Database database = new Database(file)) {
            return new Tables(database, file).isOpenCode();
        } catch (IOException other) {
            return false;
        }
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("opencode", "--session", id);
    }

    @Override
    public String sessionVariable() {
        return "OPENCODE_SESSION_ID";
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        if (Storage.isSession(file)) {
            Storage.extract(file, requireNonNull(identify(file)), sink);
        } else if (Files.size(file) > 0) {
            try (Database database = new Database(file)) {
                new Tables(database, file).extract(sink);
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
