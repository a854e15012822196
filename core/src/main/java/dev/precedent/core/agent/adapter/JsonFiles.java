package dev.precedent.core.agent.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.model.Limits;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads whole files, as text or as JSON. */
public final class JsonFiles {
    private JsonFiles() {}

    /** A file's text, with U+FFFD for bytes that are not UTF-8. */
    public static String text(Path file) throws IOException {
        if (Files.size(file) > 4L * Limits.LINE_BYTES) {
            throw new IOException("too large to read as one document");
        }
        return new String(Files.readAllBytes(file), UTF_8);
    }

    /** Parses a file as one JSON document. */
    public static Json document(Path file) throws IOException {
        return JsonReader.parse(text(file)).orElseThrow(RecordSink.MalformedException::new);
    }

    /** Parses a file of settings or metadata. It is missing if it is absent, unreadable or half-written. */
    public static Json optional(Path file) {
        try {
            return file.toFile().isFile() ? document(file) : Json.MISSING;
        } catch (IOException unreadable) {
            return Json.MISSING;
        }
    }

    /** Parses each line. One that is not JSON becomes a string, unless it is the last and still being written. */
    public static List<Json> lines(Path file, RecordSink sink) throws IOException {
        List<Json> lines = text(file)
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> Json.of(line).decoded())
                .toList();
        return !lines.isEmpty() && lines.getLast().isString() && sink.waitForWriter()
                ? lines.subList(0, lines.size() - 1)
                : lines;
    }
}
