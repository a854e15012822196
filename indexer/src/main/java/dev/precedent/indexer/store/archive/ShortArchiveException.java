package dev.precedent.indexer.store.archive;

import java.io.IOException;
import java.nio.file.Path;

/** An archive file is shorter than its checkpoint, and must be repaired before it is changed. */
public final class ShortArchiveException extends IOException {
    ShortArchiveException(Path file) {
        super(file + " holds less than was indexed from it");
    }
}
