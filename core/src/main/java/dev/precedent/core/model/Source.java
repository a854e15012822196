package dev.precedent.core.model;

import org.jspecify.annotations.Nullable;

/**
 * A source is one generation of a transcript or side file. A file that is rewritten starts a new one.
 *
 * @param ordinal how many sources had this name before it
 * @param path where it was last seen
 * @param replaces the generation that was at this path before it was rewritten
 * @param settled the length at which it stopped growing in the middle of a line
 * @param project the session's working folder, if only a file beside the source records it
 * @param checkout the repository around that folder when the source was read
 */
public record Source(
        SourceKey key,
        SourceName name,
        int ordinal,
        String path,
        @Nullable SourceKey replaces,
        boolean onDisk,
        long settled,
        @Nullable String project,
        @Nullable Checkout checkout) {

    public Source(SourceName name, int ordinal, String path, @Nullable SourceKey replaces) {
        this(SourceKey.of(name, ordinal), name, ordinal, path, replaces, true, 0, null, null);
    }

    public Source seenAt(String newPath) {
        return new Source(key, name, ordinal, newPath, replaces, true, settled, project, checkout);
    }

    public Source gone() {
        return new Source(key, name, ordinal, path, replaces, false, settled, project, checkout);
    }

    public Source settledAt(long length) {
        return new Source(key, name, ordinal, path, replaces, onDisk, length, project, checkout);
    }

    public Source withProject(@Nullable String newProject, @Nullable Checkout newCheckout) {
        return new Source(key, name, ordinal, path, replaces, onDisk, settled, newProject, newCheckout);
    }
}
