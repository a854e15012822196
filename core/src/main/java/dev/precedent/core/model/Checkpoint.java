package dev.precedent.core.model;

import org.jspecify.annotations.Nullable;

/** All that the index knows of one source. It is committed together with the entries that it accounts for. */
public record Checkpoint(Source source, Extent extent, ReadPosition position, SourceFacts facts) {
    public static Checkpoint start(Source source, Extent extent) {
        return new Checkpoint(source, extent, ReadPosition.START, SourceFacts.NONE);
    }

    public SourceKey key() {
        return source.key();
    }

    public Checkpoint with(Source newSource, Extent newExtent) {
        return new Checkpoint(newSource, newExtent, position, facts);
    }

    /** Whether the last line is unfinished and is being waited for. */
    public boolean endsInHalfLine() {
        return position.offset() < extent.length() && position.provisional() == 0;
    }

    /** Whether no more of an unfinished last line is expected. */
    public boolean isSettled() {
        return !source.onDisk() || source.settled() == extent.length();
    }

    /** Whether the archive holds bytes that could be indexed now. */
    public boolean isBehind() {
        return position.scanned() < extent.length() || (endsInHalfLine() && isSettled());
    }

    /** The folder that the session worked in, as this source knows it. */
    public @Nullable String project() {
        return facts.project() == null ? source.project() : facts.project();
    }
}
