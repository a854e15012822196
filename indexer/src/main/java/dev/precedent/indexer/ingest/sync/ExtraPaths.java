package dev.precedent.indexer.ingest.sync;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.FormatDetector;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Validates the paths given to {@code sync} before they are remembered.
 *
 * @param unrecognised the files of unknown format inside the folders
 */
public record ExtraPaths(List<String> accepted, List<String> unrecognised) {
    public static ExtraPaths check(List<Path> paths, Workspace workspace) throws IOException {
        List<String> unrecognised = new ArrayList<>();
        for (Path path : paths) {
            if (!Files.exists(path) || path.toString().indexOf('\n') >= 0) {
                throw PrecedentException.notFound("There is no file or folder at %s. Check the path.".formatted(path));
            }
            int recognised = 0;
            for (DiscoveredFile file :
                    workspace.discovery().scanOnly(path).files().values()) {
                if (isRecognised(file.path(), file.path().equals(path))) {
                    recognised++;
                } else if (file.stamp().size() > 0 && !isCompanion(file.path())) {
                    unrecognised.add(file.stamp().path());
                }
            }
            if (recognised == 0 && !Files.isDirectory(path)) {
                throw PrecedentException.usage(
                        "%s is of no known format, or is damaged. Precedent reads the transcripts of %s."
                                .formatted(
                                        path,
                                        Agents.ALL.stream().map(Agent::name).collect(joining(", "))));
            }
        }
        return new ExtraPaths(
                paths.stream().map(Path::toString).toList(),
                unrecognised.stream().sorted().toList());
    }

    private static boolean isCompanion(Path file) {
        return Agents.ADAPTERS.stream()
                .flatMap(adapter -> adapter.readWith(file).stream())
                .anyMatch(Files::exists);
    }

    private static boolean isRecognised(Path file, boolean named) throws IOException {
        try {
            return FormatDetector.of(file) != null;
        } catch (UnreadableException e) {
            if (named) {
                throw new PrecedentException(
                        PrecedentException.Kind.IO, "Cannot read %s: %s.".formatted(file, e.getMessage()), e);
            }
            // The sync reports it as a gap.
            return true;
        }
    }
}
