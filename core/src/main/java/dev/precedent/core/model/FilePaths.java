package dev.precedent.core.model;

import java.net.URI;
import java.nio.file.Path;

/**
 * Converts paths to text and back. A name that is invalid in the system's encoding becomes a {@code file:} URI, since
 * decoding it would lose bytes.
 */
public final class FilePaths {
    private FilePaths() {}

    public static String text(Path file) {
        String text = file.toString();
        return text.indexOf('\uFFFD') < 0 ? text : file.toUri().toString();
    }

    /** A path from another system's backup may be invalid here. It then becomes that of a file that does not exist. */
    public static Path parse(String text) {
        try {
            return text.startsWith("file:/") ? Path.of(URI.create(text)) : Path.of(text);
        } catch (IllegalArgumentException foreign) {
            return Path.of("invalid-path-" + Long.toHexString(Hashes.of(text)));
        }
    }
}
