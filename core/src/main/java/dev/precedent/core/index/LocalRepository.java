package dev.precedent.core.index;

import dev.precedent.core.model.RecordedPaths;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the disk says of a path that the user gave.
 *
 * @param path the path, made absolute
 * @param checkouts those of the repository around it, the main one first; outside a repository, the path itself
 */
public record LocalRepository(
        String path,
        boolean inRepository,
        List<String> checkouts,
        @Nullable String remote) {
    List<String> comparableCheckouts() {
        return checkouts.stream().map(RecordedPaths::comparable).toList();
    }
}
