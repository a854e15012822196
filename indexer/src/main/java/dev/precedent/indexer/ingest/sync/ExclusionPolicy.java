package dev.precedent.indexer.ingest.sync;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.indexer.ingest.discover.Repositories;
import dev.precedent.indexer.store.Tombstones;
import java.util.List;

/**
 * What must stay out of the store.
 *
 * @param excluded folders whose sessions are never synced
 */
public record ExclusionPolicy(Tombstones tombstones, List<String> excluded) {
    public boolean excludesAny() {
        return !excluded.isEmpty();
    }

    boolean excludes(String project) {
        String repository = requireNonNullElse(Repositories.mainCheckoutOf(project), project);
        return excluded.stream()
                .anyMatch(folder ->
                        RecordedPaths.contains(folder, project) || RecordedPaths.contains(folder, repository));
    }

    /** Put on the mark of a file that was passed over, so that it is looked at again when the rules change. */
    long version() {
        return Hashes.of(String.join("\n", excluded)) | 1;
    }
}
