package dev.precedent.indexer.sync;

import dev.precedent.core.model.Unarchived;
import dev.precedent.indexer.tail.UnreadableException;
import java.io.IOException;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Says what a store that cannot be written is failing to archive. */
public final class WriteFailures {
    private WriteFailures() {}

    /** Null if no file is waiting. */
    static @Nullable Unarchived of(Plan waiting, Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String described = UnreadableException.describe(cause);
        return waiting.changed().stream()
                .map(file -> file.mark().modified())
                .min(Comparator.naturalOrder())
                .map(since -> new Unarchived(waiting.changed().size(), since, described))
                .orElse(null);
    }

    /** The same for all that the store lacks now. */
    public static @Nullable Unarchived of(Workspace workspace, Throwable failure) throws IOException {
        return of(waiting(workspace), failure);
    }

    private static Plan waiting(Workspace workspace) throws IOException {
        try (Current stored = Current.stored(workspace, true, false)) {
            return stored.remaining();
        }
    }

    /** For commands that never sync: if files are waiting, tries whether a writer could take them. It leaves no trace. */
    public static @Nullable Unarchived probe(Workspace workspace) throws IOException {
        Plan waiting = waiting(workspace);
        if (waiting.changed().isEmpty()) {
            return null;
        }
        try {
            workspace.store().tryWriting();
            return null;
        } catch (IOException failure) {
            return of(waiting, failure);
        }
    }
}
