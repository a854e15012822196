package dev.precedent.indexer.ingest.sync;

/** Hears how long work is going. Calls may come from any thread. */
public interface Progress {
    Progress SILENT = new Progress() {};

    default void advanced(long bytesDone, long bytesTotal) {}

    /** The work that {@link #advanced} reported on has ended. */
    default void finished() {}

    /** Something that a person who is waiting should know. */
    default void notice(String message) {}
}
