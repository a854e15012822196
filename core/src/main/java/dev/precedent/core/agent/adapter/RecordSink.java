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
     * Whether a source's records are worth reading. An adapter that can tell cheaply that a session has changed asks
     * this first.
     *
     * @param version any text that changes when the records do
     */
    boolean wants(SourceName source, String version);

    /** Adds one line to a source. A file that holds several sessions names a source for each. */
    void add(SourceName source, String line);

    void add(SourceName source, Json record);

    /** Says which {@linkplain Adapter#rowId rows} of a source still stand. All others that it ever had were undone. */
    void undoAllBut(SourceName source, Set<String> rowIds);

    /** A file's text, with U+FFFD for bytes that are not UTF-8. */
    static String text(Path file) throws IOException {
        if (Files.size(file) > 4L * Limits.LINE_BYTES) {
            throw new IOException("too large to read as one document");
        }
        return new String(Files.readAllBytes(file), UTF_8);
    }

    /** A file that is one JSON document. */
    static Json document(Path file) throws IOException {
        return JsonReader.parse(text(file)).orElseThrow(MalformedException::new);
    }

    /** The file is not what its name says. It is given time to be finished, then searched as plain text. */
    final class MalformedException extends IOException {
        public MalformedException() {
            super("not valid JSON");
        }
    }
}
