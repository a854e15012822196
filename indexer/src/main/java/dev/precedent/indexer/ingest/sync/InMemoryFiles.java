package dev.precedent.indexer.ingest.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.json.JsonReader;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.config.TeamSettings;
import dev.precedent.indexer.ingest.cache.PerCallCache;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.FormatDetector;
import dev.precedent.indexer.ingest.tail.TranscriptStream;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Indexes transcripts in memory, for a query that must not use the store. */
public final class InMemoryFiles {
    private InMemoryFiles() {}

    /** Returns all targets as paths if any looks like one, or none if all name sessions. */
    public static List<Path> asPaths(List<String> targets, Path workingFolder) {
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
    public static ReadView read(List<Path> paths, Workspace base) throws IOException {
        // A path that does not exist and is never created.
        Path dummy = paths.getFirst().resolveSibling(UUID.randomUUID().toString());
        try (PerCallCache cache = new PerCallCache(new Store(dummy))) {
            Workspace workspace = new Workspace(
                    new Store(dummy),
                    new Home(dummy, Map.of(), dummy),
                    new Configuration(
                            withOtherSuffixes(paths),
                            List.of(),
                            List.of(),
                            List.of(),
                            Set.of(),
                            false,
                            TeamSettings.NONE),
                    // Move the clock ahead, so that unfinished last lines are not waited for.
                    Clock.offset(base.clock(), Duration.ofDays(365)),
                    base.progress(),
                    cache);
            for (String skipped : ExtraPaths.check(paths, workspace).unrecognised()) {
                requireJson(Path.of(skipped));
            }
            ReadView empty = ReadView.stored(workspace, true, false);
            ReadView read = CatchUp.inMemory(workspace, empty, Deadline.never(), Long.MAX_VALUE, 2);
            if (read.catalog().checkpoints().isEmpty()) {
                read.close();
                throw PrecedentException.notFound("No transcript was found in %s. Check the path."
                        .formatted(paths.stream().map(Path::toString).collect(joining(", "))));
            }
            return read;
        }
    }

    /** A scan skips files with unusual suffixes, but an audit must not. */
    private static List<Path> withOtherSuffixes(List<Path> paths) throws IOException {
        List<Path> all = new ArrayList<>(paths);
        for (Path path : paths) {
            if (Files.isDirectory(path)) {
                addOtherSuffixes(path, all);
            }
        }
        return all;
    }

    private static void addOtherSuffixes(Path folder, List<Path> found) throws IOException {
        if (!Files.isReadable(folder)) {
            return;
        }
        for (Path child : Disk.children(folder)) {
            if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS) && Discovery.shouldEnter(child)) {
                addOtherSuffixes(child, found);
            } else if (Files.isRegularFile(child)
                    && Files.isReadable(child)
                    && !FormatDetector.isCandidate(child)
                    && !TranscriptStream.isCompressed(child)
                    && FormatDetector.of(child) != null) {
                found.add(child);
            }
        }
    }

    /** Unrecognised JSON lines belong to another tool, but a file with no JSON may be a corrupt transcript. */
    private static void requireJson(Path file) throws IOException {
        if (file.toString().endsWith(".jsonl")) {
            try (InputStream in = Files.newInputStream(file)) {
                String start = new String(in.readNBytes(1 << 22), UTF_8);
                if (!start.isBlank()
                        && start.lines()
                                .limit(50)
                                .allMatch(line -> JsonReader.parse(line).isEmpty())) {
                    throw PrecedentException.usage(
                            "%s holds no JSON, and cannot be audited. Remove it, or name the other files."
                                    .formatted(file));
                }
            }
        }
    }
}
