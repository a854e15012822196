package dev.precedent.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.operation.Context;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a text file that a flag names. */
final class InputFile {
    private InputFile() {}

    /** Returns the text of its first {@code maxBytes}, without a byte order mark. */
    static String read(Path given, int maxBytes, Context context) {
        Path file = context.invocation().workingFolder().resolve(given);
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(maxBytes), UTF_8).replaceFirst("^\uFEFF", "");
        } catch (IOException e) {
            throw new PrecedentException(
                    PrecedentException.Kind.IO,
                    "Cannot read %s: %s.".formatted(file, UnreadableException.describe(e)),
                    e);
        }
    }
}
