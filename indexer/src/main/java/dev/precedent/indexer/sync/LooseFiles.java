package dev.precedent.indexer.sync;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.adapter.Home;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.warm.Fleeting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Reads transcripts straight into memory, for a question that must leave the store alone. */
public final class LooseFiles {
    private LooseFiles() {}

    /** The targets as paths, if any is one; none if they all name sessions. */
    public static List<Path> among(List<String> targets, Path workingFolder) {
        boolean files = targets.stream()
                .anyMatch(target -> !target.isBlank()
                        && (Files.exists(workingFolder.resolve(target))
                                || target.matches("[^ ]*/[^ ]*|.*\\.(jsonl?|zst|db)")));
        return files
                ? targets.stream()
                        .map(target -> workingFolder.resolve(target).normalize())
                        .toList()
                : List.of();
    }

    /** Fails unless the paths hold a transcript. */
    public static Current read(List<Path> paths, Workspace usual) throws IOException {
        // Nothing lies under this name, and nothing is made there.
        Path nowhere = paths.getFirst().resolveSibling(UUID.randomUUID().toString());
        try (Fleeting warmth = new Fleeting(new Store(nowhere))) {
            Workspace workspace = new Workspace(
                    new Store(nowhere),
                    new Home(nowhere, Map.of(), nowhere),
                    new Configuration(paths, List.of(), List.of()),
                    // The files are as finished as they will be, so half a line is not waited for.
                    Clock.offset(usual.clock(), Duration.ofDays(365)),
                    usual.progress(),
                    warmth);
            ExtraPaths.check(paths, workspace);
            Current empty = Current.stored(workspace, true, false);
            Current read = CatchUp.inMemory(workspace, empty, Deadline.never(), Long.MAX_VALUE, 2);
            if (read.catalog().checkpoints().isEmpty()) {
                read.close();
                throw PrecedentException.notFound("No transcript was found in %s. Check the path."
                        .formatted(paths.stream().map(Path::toString).collect(joining(", "))));
            }
            return read;
        }
    }
}
