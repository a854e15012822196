package dev.precedent.indexer.ingest.sync;

/** Receives progress reports, possibly from any thread. */
public interface Progress {
    Progress SILENT = new Progress() {};

    default void advanced(long bytesDone, long bytesTotal) {}

    /** The work that {@link #advanced} reported on has ended. */
    default void finished() {}

    /** A message for the waiting user. */
    default void notice(String message) {}
}
