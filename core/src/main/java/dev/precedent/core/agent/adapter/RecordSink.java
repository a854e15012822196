package dev.precedent.core.agent.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.model.Limits;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Receives the records of a file that cannot be tailed. Those that the archive already holds are dropped. */
public interface RecordSink {
    /**
     * Whether a source needs reading. An adapter that can detect changes cheaply calls this first.
     *
     * @param version any text that changes when the records do
     */
    boolean wants(SourceName source, String version);

    /** Adds one line to a source. A file that holds several sessions names a source for each. */
    void add(SourceName source, String line);

    void add(SourceName source, Json record);

    /** Marks all {@linkplain Adapter#rowId rows} that a source ever had as abandoned, except these. */
    void undoAllBut(SourceName source, Set<String> rowIds);

    /** A file's text, with U+FFFD for bytes that are not UTF-8. */
    static String text(Path file) throws IOException {
        if (Files.size(file) > 4L * Limits.LINE_BYTES) {
            throw new IOException("too large to read as one document");
        }
        return new String(Files.readAllBytes(file), UTF_8);
    }

    /** Parses a file as one JSON document. */
    static Json document(Path file) throws IOException {
        return JsonReader.parse(text(file)).orElseThrow(MalformedException::new);
    }

    /** The file has the wrong format. It may be half-written, so it is retried before being indexed as text. */
    final class MalformedException extends IOException {
        public MalformedException() {
            super("not valid JSON");
        }
    }
}
