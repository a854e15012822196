package dev.precedent.core.model;

import java.net.URI;
import java.nio.file.Path;

/**
 * A file's path as text, and back. A name whose bytes are not valid in the system's encoding is written as a {@code file:}
 * URI, since as plain text it would name no file and could equal another's.
 */
public final class FilePaths {
    private FilePaths() {}

    public static String text(Path file) {
        String text = file.toString();
        return text.indexOf('\uFFFD') < 0 ? text : file.toUri().toString();
    }

    public static Path parse(String text) {
        return text.startsWith("file:/") ? Path.of(URI.create(text)) : Path.of(text);
    }
}
