package dev.precedent.core.agent.openclaw;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the database of newer builds, whose rows are the lines of a transcript. It also holds credentials. */
final class EventAdapter implements Adapter {
    private static final String PREFIX = "events:";
    private static final String TABLE = "transcript_events";
    private static final String ARCHIVES = "session_transcript_archives";

    @Override
    public String agent() {
        return OpenClawAdapter.AGENT;
    }

    @Override
    public boolean owns(SourceName source) {
        return source.name().startsWith(PREFIX);
    }

    @Override
    public SourceName identify(Path file) {
        return source("");
    }

    private SourceName source(String session) {
        return SourceName.transcript(agent(), PREFIX + session, session, SourceName.Format.SNAPSHOT);
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasColumn(TABLE, "event_json") ? source("") : null;
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        try (Database database = new Database(file)) {
            Map<String, String> versions = database.versions(TABLE, "session_id", "total(octet_length(event_json))");
            boolean archives = database.columns(ARCHIVES).contains("archive_blob");
            (archives ? database.versions(ARCHIVES, "session_id", "count(*)") : Map.<String, String>of())
                    .forEach((id, version) -> versions.merge(id, version, String::concat));
            for (Map.Entry<String, String> session : versions.entrySet()) {
                if (sink.wants(source(session.getKey()), session.getValue())) {
                    lines(database, session.getKey(), archives)
                            .forEach(line -> sink.add(source(session.getKey()), line));
                }
            }
        }
    }

    /** A finished transcript is moved to the archives, where it is one value. */
    private static Set<String> lines(Database database, String session, boolean archives) throws IOException {
        Set<String> lines = new LinkedHashSet<>();
        for (Json row : archives
                ? database.rows("select rowid as position from " + ARCHIVES + " where session_id = ?", session)
                : List.<Json>of()) {
            database.text("select archive_blob from " + ARCHIVES + " where rowid = ?", row.text("position"))
                    .lines()
                    .forEach(lines::add);
        }
        database.select(TABLE, "where session_id = ? order by seq", session)
                .forEach(row -> lines.add(row.get("event_json").decoded().toString()));
        return lines;
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        new OpenClawAdapter().read(record, state, events);
    }
}
