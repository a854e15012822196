package dev.precedent.indexer.store.archive;

import java.io.IOException;
import java.nio.file.Path;

/** An archive file holds less than was committed from it. It must be repaired before anything is added or cut. */
public final class ShortArchiveException extends IOException {
    ShortArchiveException(Path file) {
        super(file + " holds less than was indexed from it");
    }
}
