package dev.precedent.core.index;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Remotes;
import java.util.Locale;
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

    /** Takes a remote in any spelling, or its last parts, such as {@code acme/shop}. */
    public boolean hasRemoteEndingIn(String given) {
        return hasRemote && ("/" + repository.toLowerCase(Locale.ROOT)).endsWith("/" + comparableRemote(given));
    }

    public static String comparableRemote(String given) {
        return requireNonNullElse(Remotes.canonical(given), RecordedPaths.comparable(given))
                .toLowerCase(Locale.ROOT);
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
