package dev.precedent.indexer.store.index;

import dev.precedent.core.model.PrecedentException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexNotFoundException;

/** Distinguishes index corruption, which calls for a rebuild, from other read failures. */
public final class Corruption {
    private Corruption() {}

    public static boolean isCauseOf(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            boolean damage = switch (cause) {
                case CorruptIndexException corrupt -> true;
                case IndexFormatTooOldException old -> true;
                case IndexFormatTooNewException garbled -> true;
                case IndexNotFoundException missing -> true;
                case NoSuchFileException missing -> true;
                case EOFException cut -> true;
                // Lucene wraps some failures, and the innermost decides.
                case IOException other -> other.getCause() != null;
                case PrecedentException understood -> false;
                case VirtualMachineError exhausted -> exhausted instanceof InternalError;
                // Corrupt bytes can make Lucene throw any unchecked exception.
                default -> true;
            };
            if (!damage) {
                return false;
            }
        }
        return true;
    }
}
