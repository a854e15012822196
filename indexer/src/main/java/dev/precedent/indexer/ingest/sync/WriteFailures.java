package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.UnarchivedFiles;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import java.io.IOException;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Reports the files that are not archived because the store cannot be written. */
public final class WriteFailures {
    private WriteFailures() {}

    /** Null if no file is waiting. */
    static @Nullable UnarchivedFiles of(SyncPlan waiting, Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String described = UnreadableException.describe(cause);
        return waiting.changed().stream()
                .map(file -> file.stamp().modified())
                .min(Comparator.naturalOrder())
                .map(since -> new UnarchivedFiles(waiting.changed().size(), since, described))
                .orElse(null);
    }

    /** Scans to find the waiting files. */
    public static @Nullable UnarchivedFiles of(Workspace workspace, Throwable failure) throws IOException {
        return of(waiting(workspace), failure);
    }

    private static SyncPlan waiting(Workspace workspace) throws IOException {
        try (ReadView stored = ReadView.stored(workspace, true, false)) {
            return stored.remaining();
        }
    }

    /** For commands that never sync: if files are waiting, tests a write with a temporary file. */
    public static @Nullable UnarchivedFiles probe(Workspace workspace) throws IOException {
        SyncPlan waiting = waiting(workspace);
        if (waiting.changed().isEmpty()) {
            return null;
        }
        try {
            workspace.store().requireWritable();
            return null;
        } catch (IOException failure) {
            return of(waiting, failure);
        }
    }
}
