package dev.precedent.indexer;

import dev.precedent.core.model.Platform;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.PrecedentException.Kind;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NotDirectoryException;

/** Translates exceptions into messages that name the cause and the remedy. */
final class ErrorTranslator {
    private ErrorTranslator() {}

    static PrecedentException translate(Throwable failure, Store store, Redactor redactor) {
        if (failure instanceof PrecedentException known) {
            // The message may quote titles or folders from transcripts.
            return known.map(redactor::redact);
        }
        if (failure instanceof UnreadableException unreadable) {
            return new PrecedentException(
                    Kind.STORE_DAMAGED,
                    "Part of the archive cannot be read (%s). Run precedent doctor.".formatted(unreadable.getMessage()),
                    failure);
        }
        if (failure instanceof LinkageError) {
            return new PrecedentException(
                    Kind.IO,
                    "A native library could not be loaded: %s. It is unpacked to the temporary folder; set %s that allows programs to run."
                            .formatted(
                                    String.valueOf(failure.getMessage())
                                            .lines()
                                            .findFirst()
                                            .orElse(""),
                                    Platform.isWindows() ? "TMP to one with an ASCII name" : "TMPDIR to one"),
                    failure);
        }
        if (failure instanceof OutOfMemoryError) {
            return new PrecedentException(
                    Kind.LIMIT,
                    "Java ran out of memory at %d MB. Nothing was lost; narrow the request with a filter, or allow a larger heap."
                            .formatted(Runtime.getRuntime().maxMemory() >> 20),
                    failure);
        }
        if (Thread.currentThread().isInterrupted()) {
            return new PrecedentException(Kind.IO, "The thread was interrupted. Nothing was lost.", failure);
        }
        IOException innermost = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            innermost = cause instanceof IOException io ? io : innermost;
        }
        if (innermost != null) {
            return translate(innermost, store);
        }
        return new PrecedentException(
                Kind.INTERNAL,
                "Precedent failed unexpectedly (%s). Nothing was lost. Please report this; PRECEDENT_DEBUG=1 shows where it happened."
                        .formatted(redactor.line(failure.toString())),
                failure);
    }

    private static PrecedentException translate(IOException failure, Store store) {
        String cause = UnreadableException.describe(failure);
        String file = failure instanceof FileSystemException fileFailure && fileFailure.getFile() != null
                ? fileFailure.getFile()
                : store.folder().toString();
        if (Disk.isFull(failure, store.folder())) {
            return new PrecedentException(
                    Kind.DISK_FULL,
                    "The disk that holds %s is full (%s). Nothing was lost: free some space, and run the command again."
                            .formatted(file, cause),
                    failure);
        }
        if (failure instanceof AccessDeniedException
                || failure instanceof NotDirectoryException
                || cause.contains("Read-only file system")) {
            return new PrecedentException(
                    Kind.STORE_UNWRITABLE,
                    "Cannot use %s: %s. Name a folder that you can write with --store or PRECEDENT_STORE."
                            .formatted(file, cause),
                    failure);
        }
        return new PrecedentException(
                Kind.IO,
                "Cannot read or write %s: %s. Try again; if it persists, run precedent doctor.".formatted(file, cause),
                failure);
    }
}
