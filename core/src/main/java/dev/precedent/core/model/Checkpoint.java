package dev.precedent.core.model;

import org.jspecify.annotations.Nullable;

/** The index's record of one source. It is committed together with the entries that it covers. */
public record Checkpoint(Source source, Extent extent, ReadPosition position, SourceFacts facts) {
    public static Checkpoint start(Source source, Extent extent) {
        return new Checkpoint(source, extent, ReadPosition.START, SourceFacts.NONE);
    }

    public SourceKey key() {
        return source.key();
    }

    /** Whether the source is plain text, in which each line is a record. */
    public boolean isPlainText() {
        return source.name().format() == SourceName.Format.TEXT;
    }

    public Checkpoint with(Source newSource, Extent newExtent) {
        return new Checkpoint(newSource, newExtent, position, facts);
    }

    /** Whether the archive ends in bytes that have no entry yet, such as a half-written line. */
    public boolean endsInHalfLine() {
        return position.offset() < extent.length() && position.provisional() == 0;
    }

    /** Whether the source is gone or has stopped growing, so a half-written line is final. */
    public boolean isSettled() {
        return !source.onDisk() || source.settled() == extent.length();
    }

    /** Whether the archive holds bytes that could be indexed now. */
    public boolean isBehind() {
        return position.scanned() < extent.length() || (endsInHalfLine() && isSettled());
    }

    /** The session's working folder, from the records or else from a file beside them. */
    public @Nullable String project() {
        return facts.project() == null ? source.project() : facts.project();
    }
}
