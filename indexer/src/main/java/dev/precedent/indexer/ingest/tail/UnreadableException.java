package dev.precedent.indexer.ingest.tail;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** One transcript or archive file could not be read. A sync skips it and continues. */
public final class UnreadableException extends IOException {
    public UnreadableException(Throwable cause) {
        super(describe(cause), cause);
    }

    public boolean isVanished() {
        return getCause() instanceof NoSuchFileException;
    }

    public static String describe(Throwable cause) {
        return switch (cause) {
            case AccessDeniedException denied -> "permission denied";
            case NoSuchFileException gone -> "no such file";
            case NotDirectoryException file -> "not a folder";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            case LinkageError library -> "a native library could not be loaded: " + library.getMessage();
            default -> requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        };
    }
}
