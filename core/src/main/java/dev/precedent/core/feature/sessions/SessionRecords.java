package dev.precedent.core.feature.sessions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.index.History;
import dev.precedent.core.index.OriginalRecords;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;

/** Reads the original records of a session: those of its transcripts, and then those of its log if it is managed. */
public record SessionRecords(History history, OriginalRecords originals, Session session) {
    /** Passes on, with its line, each record that may have a type with this start. Nothing is redacted. */
    public void forEach(String type, BiConsumer<Json, String> action) throws IOException {
        for (Checkpoint source : session.isOwn() ? session.transcripts() : List.<Checkpoint>of()) {
            originals.forEachLine(source, (number, bytes, start, length) -> {
                String line = new String(bytes, start, length, UTF_8);
                if (line.contains("\"" + type)) {
                    JsonReader.parse(line).ifPresent(record -> action.accept(record, line));
                }
                return true;
            });
        }
        history.sessions()
                .managed()
                .logOf(session)
                .ifPresent(log -> log.records().forEach(record -> action.accept(record, record.toString())));
    }
}
