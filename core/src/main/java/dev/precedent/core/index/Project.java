package dev.precedent.core.index;

import dev.precedent.core.model.RecordedPaths;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A repository with its worktrees and clones, or a folder that is in none. Its text is not redacted.
 *
 * @param repository its remote or, if none is known, its root folder
 * @param roots its main checkouts and clones, as comparable paths
 */
public record Project(String repository, boolean hasRemote, Set<String> roots) {
    public String name() {
        return RecordedPaths.lastName(repository);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Project project && project.repository.equals(repository);
    }

    @Override
    public int hashCode() {
        return repository.hashCode();
    }
}
