package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.Checkout;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.indexer.ingest.discover.Repositories;
import dev.precedent.indexer.store.Tombstones;
import java.util.List;

/** The sessions and folders that must not be synced. */
public record ExclusionPolicy(Tombstones tombstones, List<String> excluded) {
    public boolean excludesAny() {
        return !excluded.isEmpty();
    }

    /** Whether a side file has to wait for its transcript. */
    boolean restricts() {
        return excludesAny() || !tombstones.isEmpty();
    }

    public boolean excludes(String project) {
        Checkout checkout = Repositories.checkoutOf(project);
        String repository = checkout != null && checkout.linked() ? checkout.main() : project;
        return excluded.stream()
                .anyMatch(folder ->
                        RecordedPaths.contains(folder, project) || RecordedPaths.contains(folder, repository));
    }

    /** Stored in a skipped file's stamp, so that it is checked again when the exclusions change. */
    long version() {
        return Hashes.of(String.join("\n", excluded)) | 1;
    }
}
